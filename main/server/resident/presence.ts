import { BEAT_MS } from '../../core/agents/hosts.ts';
import { readWatchSettings } from '../../core/agents/watch-settings.ts';
import { PresenceBoard } from '../../core/cluster/hosts/board.ts';
import { backlogOf, newsOf, type Presence } from '../../core/cluster/hosts/presence.ts';
import { dropPeers } from '../../core/cluster/hosts/records.ts';
import { describeSelf } from '../../core/cluster/hosts/self.ts';
import type { Link } from '../../core/cluster/link/connect.ts';
import { deriveKeys } from '../../core/cluster/link/seal.ts';
import { readSyncSetup } from '../../core/cluster/link/settings.ts';
import { readOrigin } from '../../core/cluster/link/state.ts';
import { readLinkStatus } from '../../core/cluster/link/status.ts';
import type { Core } from '../../core/operation/context.ts';
import { recentSamples } from '../../core/usage/health.ts';
import { rest } from '../rest.ts';
import type { Listen } from './sync.ts';

const BEARS_ON_PRESENCE =
  /^(\*|sessions|rate_limit_samples|watch|wake_attempts|peers|link_state|cluster\.toml)/;
/** The least time between two looks, however fast the store changes. */
const GAP_MS = 250;
/** A backlog can drain, and the first health sample come, without a word in the change log. */
const SOON_MS = 2000;

/** Announces this node and records its peers for as long as a connection lasts, and then says why it goes. */
export async function keepPresence(
  core: Core,
  listen: Listen,
  link: Link,
  signal: AbortSignal,
): Promise<void> {
  const board = await PresenceBoard.open(core, link);
  let told = { said: presenceNow(core), at: performance.now() };
  let changed = new AbortController();
  const ended = new AbortController();
  const lasting = AbortSignal.any([signal, ended.signal]);

  async function keepAnnouncing(): Promise<void> {
    while (!lasting.aborted) {
      const said = presenceNow(core);
      const hasCaughtUp = backlogOf(told.said.announcement) > 0 && backlogOf(said.announcement) === 0;
      const isFirstSample = said.health !== null && told.said.health === null;
      if (newsOf(said) !== newsOf(told.said) || hasCaughtUp || isFirstSample || untilBeat() < GAP_MS) {
        told = { said, at: performance.now() };
        await board.announce(said);
      }
      await board.passOnGoodbyes();
      await rest(GAP_MS, lasting);
      const patience = backlogOf(told.said.announcement) > 0 || !told.said.health ? SOON_MS : BEAT_MS;
      if (!lasting.aborted) await rest(Math.max(0, Math.min(patience, untilBeat())), changed.signal);
      changed = new AbortController();
    }
  }
  const untilBeat = () => told.at + BEAT_MS - performance.now();

  await board.announce(told.said);
  lasting.addEventListener('abort', () => changed.abort());
  const stopListening = listen(({ tables }) => {
    if (tables.some((table) => BEARS_ON_PRESENCE.test(table))) changed.abort();
  });
  const halves = [board.follow(lasting), keepAnnouncing()];
  try {
    await Promise.race(halves);
  } finally {
    stopListening();
    ended.abort();
    // First, because the connection is cut soon after the abort.
    const state = parting(core, link);
    await Promise.allSettled([signal.aborted && board.announce({ ...told.said, state }), ...halves]);
    if (state === 'left') dropPeers(core, 'left');
  }
}

function presenceNow(core: Core): Omit<Presence, 'node' | 'at'> {
  const [health = null] = recentSamples(core, readWatchSettings(core.config).limits);
  return { state: 'running', announcement: describeSelf(core, readLinkStatus(core)), health };
}

/** A node is gone for good once sync is off, the key is another cluster's, or a restore has given it a new id. */
function parting({ config, store }: Core, { node, keys }: Link): Presence['state'] {
  const setup = readSyncSetup(config);
  const keepsKey =
    setup.state === 'on' ? deriveKeys(setup.settings.secret).id === keys.id : setup.state !== 'off';
  return keepsKey && readOrigin(store).node === node ? 'stopped' : 'left';
}
