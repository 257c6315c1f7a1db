import { once } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { dropPeers } from '../../core/cluster/hosts/records.ts';
import type { Link } from '../../core/cluster/link/connect.ts';
import { explainLinkError } from '../../core/cluster/link/explain.ts';
import { type LinkSettings, readSyncSetup } from '../../core/cluster/link/settings.ts';
import { readOrigin, saveLinkState } from '../../core/cluster/link/state.ts';
import type { Core } from '../../core/operation/context.ts';
import { stamp } from '../../core/platform/clock.ts';
import type { Change } from '../../core/store/follow.ts';
import { rest } from '../rest.ts';
import type { Journal } from './journal.ts';

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;
/** How long jobs have for their last words before the connection is cut. */
const FAREWELL_MS = 500;

/**
 * Work that lasts as long as a connection, and returns soon after `signal` aborts. One that throws or returns
 * early is started again after a rest. Load its code with `await import()`, so that it costs nothing while sync is off.
 */
export type LinkJob = (link: Link, signal: AbortSignal) => Promise<void>;

/** Calls `listener` after each change to the store. Returns the way to stop. */
export type Listen = (listener: (change: Change) => void) => () => void;

interface Sync {
  core: Core;
  journal: Journal;
  listen: Listen;
  /** By the name under which their failures are told. */
  jobs: Record<string, LinkJob>;
}

/** Keeps a connection and its jobs going for as long as cluster.toml says so, until `signal` aborts. */
export async function keepInSync(sync: Sync, signal: AbortSignal): Promise<void> {
  const { core, journal, listen } = sync;
  // A restore gives the store another origin, which makes it another node.
  const look = () => ({
    setup: readSyncSetup(core.config),
    node: journal.guard('Reading the origin', () => readOrigin(core.store).node),
  });
  while (!signal.aborted) {
    const seen = look();
    const { setup, node } = seen;
    const changed = new AbortController();
    const stopListening = listen(({ tables }) => {
      const mayHave = tables.some((table) => ['cluster.toml', 'origin', '*'].includes(table));
      if (mayHave && !isDeepStrictEqual(look(), seen)) changed.abort();
    });
    const lasting = AbortSignal.any([signal, changed.signal]);
    journal.problems('cluster.toml', setup.state === 'broken' ? [`Not syncing: ${setup.problem}`] : []);
    if (setup.state === 'off') journal.guard('Dropping the peers', () => dropPeers(core, 'left'));
    if (setup.state === 'on' && node) await stayConnected(sync, setup.settings, node, lasting);
    else await once(lasting, 'abort');
    stopListening();
  }
}

async function stayConnected(sync: Sync, settings: LinkSettings, node: string, signal: AbortSignal) {
  const { core, journal } = sync;
  const save = (fields: Parameters<typeof saveLinkState>[1]) =>
    journal.guard('Recording how sync stands', () => saveLinkState(core, fields));
  const now = () => stamp(core.clock());
  const told = new Set<string>();

  /** Runs `work` again and again, with longer rests while it ends quickly. */
  async function persist(name: string, work: () => Promise<void>, until: AbortSignal): Promise<void> {
    for (let pause = FIRST_RETRY_MS; !until.aborted; pause = Math.min(pause * 2, LAST_RETRY_MS)) {
      const began = performance.now();
      await work().catch((error: unknown) => {
        const last_error = `${name} failed: ${explainLinkError(error, settings)}`;
        if (until.aborted || told.has(last_error)) return;
        told.add(last_error);
        journal.note(last_error);
        save({ last_error, last_error_at: now() });
      });
      if (performance.now() - began > 2 * LAST_RETRY_MS) pause = FIRST_RETRY_MS;
      await rest(pause, until);
    }
  }

  async function connection(): Promise<void> {
    const { connect } = await import('../../core/cluster/link/connect.ts');
    const [cut, ended] = [new AbortController(), new AbortController()];
    const lasting = AbortSignal.any([signal, ended.signal]);
    let jobs: Promise<unknown> = Promise.resolve();
    const hangUp = async () => {
      await Promise.race([jobs, rest(FAREWELL_MS, cut.signal)]);
      cut.abort();
    };
    signal.throwIfAborted();
    lasting.addEventListener('abort', hangUp);
    try {
      const link = await connect(settings, node, cut.signal);
      const server = link.nc.getServer();
      told.clear();
      journal.note(`Syncing through ${server}`);
      save({ pid: process.pid, server, since: now(), replicating: 0 });
      jobs = Promise.all(
        Object.entries(sync.jobs).map(([name, job]) => persist(name, () => job(link, lasting), lasting)),
      );
      const reason = await link.nc.closed();
      save({ pid: null });
      throw reason ?? new Error('the connection was lost');
    } finally {
      ended.abort();
      await jobs;
    }
  }

  await persist('Connecting', connection, signal);
}
