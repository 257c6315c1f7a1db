import type { Peer } from '../../core/agents/hosts.ts';
import type { Keeper } from '../../core/cluster/leases/keeper.ts';
import type { Claim } from '../../core/cluster/leases/move.ts';
import { firesOffline, teamOffset } from '../../core/cluster/leases/runs.ts';
import { readSyncSetup } from '../../core/cluster/link/settings.ts';
import { readLinkState } from '../../core/cluster/link/state.ts';
import type { Core } from '../../core/operation/context.ts';
import type { MayFire } from '../../core/team/occasion.ts';
import type { Holder } from '../../core/watch/holders.ts';
import { activePeers } from '../../core/watch/sharing.ts';
import { type LinkState, writeState } from '../../core/watch/state.ts';
import { rest } from '../rest.ts';
import type { LinkJob } from './sync.ts';

/** A first connection, or a server's restart, is not yet an outage. */
const CONNECTING_MS = 5000;
/** A run takes one write, so a claimer that has died need not be waited for long. */
const RUN_LEASE_MS = 30_000;

/** A cluster.toml that cannot be followed is a link that is down. */
const isShared = ({ config }: Core) => readSyncSetup(config).state !== 'off';

/** Says whether a wake or a run is this machine's, and gets the lease for it. With sync off, all are. */
export class Turns {
  readonly #core: Core;
  readonly #onNews: () => void;
  #isShared: boolean;
  #keeper: Keeper | null = null;
  #isCaughtUp = false;
  /** When the link was last up, or sync began. */
  #upAt = performance.now();
  #agents: Claim[] | null = null;
  #runs: Claim[] = [];

  /** `onNews` is called when a wake that had to wait may go. */
  constructor(core: Core, onNews: () => void) {
    this.#core = core;
    this.#onNews = onNews;
    this.#isShared = isShared(core);
  }

  readSettings(): void {
    if (isShared(this.#core) === this.#isShared) return;
    [this.#isShared, this.#agents, this.#upAt] = [!this.#isShared, null, performance.now()];
    this.#onNews();
  }

  /** Records how the link stands, which is what decisions in any process go by. */
  noteLink(): LinkState | null {
    const state = this.#isShared ? this.#linkState() : null;
    if (state === 'up') this.#upAt = performance.now();
    writeState(this.#core, 'link', state);
    return state;
  }

  /** A connection over which no rows flow is as good as none. */
  #linkState(): LinkState {
    if (this.#keeper && readLinkState(this.#core.store).replicating)
      return this.#isCaughtUp ? 'up' : 'behind';
    return performance.now() - this.#upAt < CONNECTING_MS ? 'behind' : 'down';
  }

  wantAgents(needed: ReadonlyMap<string, Holder['purpose']>, ttlSecs: number): void {
    this.#agents = [...needed].map(([name, purpose]) => ({ name, purpose, ttlMs: ttlSecs * 1000 }));
    this.#tell();
  }

  hasAgent(name: string): boolean {
    return this.#keeper?.has({ name, purpose: 'wake' }) ?? false;
  }

  /** Calls `fire` on the team's time, with the test for each row that is due, and claims those that it had to leave. */
  takeRuns(ttlSecs: number, fire: (core: Core, mayFire?: MayFire) => void): void {
    if (!this.#isShared) {
      fire(this.#core);
      return;
    }
    const link = this.noteLink();
    const runs: Claim[] = [];
    const peers = activePeers(this.#core);
    fire(this.#onTeamTime(peers), (row) => {
      if (link !== 'up') return link === 'down' && firesOffline(row, peers);
      const claim: Claim = { name: row.id, purpose: 'run', ttlMs: Math.min(RUN_LEASE_MS, ttlSecs * 1000) };
      if (this.#keeper?.has(claim)) return true;
      runs.push(claim);
      return false;
    });
    if (runs.length + this.#runs.length === 0) return;
    this.#runs = runs;
    this.#tell();
  }

  #onTeamTime(peers: readonly Peer[]): Core {
    const { clock } = this.#core;
    if (!this.#keeper) return this.#core;
    const offsets = peers.filter(({ online }) => online).map(({ clock_offset_ms }) => clock_offset_ms);
    const offset = teamOffset([this.#keeper.serverTime() - clock().getTime(), ...offsets]);
    return { ...this.#core, clock: () => new Date(clock().getTime() + offset) };
  }

  readonly job: LinkJob = async (link, connected) => {
    const { Keeper } = await import('../../core/cluster/leases/keeper.ts');
    const { endOfRows, hasRead, patience } = await import('../../core/cluster/leases/progress.ts');
    const ended = new AbortController();
    const signal = AbortSignal.any([connected, ended.signal]);
    // A machine that is far behind would keep an agent from the others for as long as it reads.
    const catchUp = async () => {
      const [began, end] = [performance.now(), await endOfRows(link, this.#core.store)];
      while (!signal.aborted && !hasRead(this.#core.store, end))
        await rest(patience(performance.now() - began), signal);
      this.#isCaughtUp = !signal.aborted;
      this.#onNews();
    };
    this.#keeper = await Keeper.open(this.#core, link, this.#onNews);
    try {
      this.#tell();
      await Promise.all([this.#keeper.run(signal).finally(() => ended.abort()), catchUp()]);
    } finally {
      ended.abort();
      [this.#keeper, this.#isCaughtUp] = [null, false];
    }
  };

  #tell(): void {
    if (this.#agents) this.#keeper?.want([...this.#agents, ...this.#runs]);
  }
}
