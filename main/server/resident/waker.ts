import { readWatchSettings, type WatchSettings } from '../../core/agents/watch-settings.ts';
import type { Core } from '../../core/operation/context.ts';
import { stamp } from '../../core/platform/clock.ts';
import { plural } from '../../core/platform/text.ts';
import { newestChange } from '../../core/store/follow.ts';
import { findAttempt } from '../../core/watch/attempts.ts';
import { decide, type Step, type Verdict } from '../../core/watch/decide.ts';
import { detach } from '../../core/watch/detach.ts';
import { claimWake, type Order } from '../../core/watch/launch.ts';
import { claimNudge } from '../../core/watch/nudges.ts';
import { orphans, reconcile } from '../../core/watch/reconcile.ts';
import { dropRequest } from '../../core/watch/requests.ts';
import { settle } from '../../core/watch/settle.ts';
import { keepInStep, leasesNeeded } from '../../core/watch/sharing.ts';
import { readState, writeState } from '../../core/watch/state.ts';
import { checkLaunches, keepGoodSettings, tellOfQuota } from '../../core/watch/upkeep.ts';
import { readWorld } from '../../core/watch/world.ts';
import type { Journal } from './journal.ts';
import type { Turns } from './turns.ts';

/** Turns decisions into wakes and nudges. It keeps nothing in memory that the next daemon would miss. */
export class Waker {
  readonly #core: Core;
  readonly #journal: Journal;
  readonly #turns: Turns;
  /** The wakes whose runner this process has started and is waiting for. */
  readonly #tended = new Set<string>();
  readonly #reconciling = new Set<string>();
  readonly #countSpend: () => Promise<void>;
  /** `fresh` lasts for one pass. */
  #spend: 'stale' | 'counting' | 'fresh' = 'stale';
  #timer: NodeJS.Timeout | undefined;
  #isDue = false;
  #isStopped = false;

  constructor(core: Core, journal: Journal, turns: Turns, countSpend: () => Promise<void>) {
    this.#core = core;
    this.#journal = journal;
    this.#turns = turns;
    this.#countSpend = countSpend;
  }

  /** Changes that come together cost one pass. */
  lookSoon(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    setImmediate(() => {
      this.#isDue = false;
      if (this.#isStopped) return;
      clearTimeout(this.#timer);
      const pauseMs = this.#journal.guard('Waking', () => this.#pass()) ?? 1000;
      this.#timer = setTimeout(() => this.lookSoon(), pauseMs);
    });
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  /** Gives how long the next pass can wait if nothing is written. */
  #pass(): number {
    const core = this.#core;
    const settings = readWatchSettings(core.config);
    const { limits } = settings;
    this.#journal.problems('settings', settings.problems);
    this.#adoptOrphans(settings);
    checkLaunches(core, settings);

    const since = readState(core, 'watching_since') ?? stamp(core.clock());
    writeState(core, 'watching_since', since);
    const link = this.#turns.noteLink();
    const seen = newestChange(core.store);
    const world = readWorld(core, settings, since);
    let verdicts = decide(world);
    const isCounted = !world.cost || this.#spend === 'fresh';
    if (this.#spend === 'fresh') this.#spend = 'stale';
    // Without a link, `decide` has let through only the agents that no other machine has.
    const mayGo = ({ agent, step }: Verdict) =>
      step.do !== 'spawn' || link !== 'up' || this.#turns.hasAgent(agent);
    const hasSteps = verdicts.some((one) => one.step.do !== 'wait' && mayGo(one));
    if (hasSteps && !isCounted) this.#countFirst();
    else if (hasSteps) {
      core.store.write((tx) => {
        // A session may have opened, or a pause begun, between the look and the write lock.
        if (newestChange(core.store) !== seen) verdicts = decide(readWorld(core, settings, since));
        for (const { agent, step } of verdicts.filter(mayGo))
          if (step.do !== 'wait') tx.afterCommit(this.#claim(settings, agent, step));
      });
    }
    if (link) {
      keepInStep(core, world, verdicts);
      this.#turns.wantAgents(leasesNeeded(world, verdicts), limits.persona_lease_ttl_secs);
    }
    tellOfQuota(core, world);
    this.#journal.guard('Keeping the last good settings', () => keepGoodSettings(core));

    // A process that dies and pressure that falls write nothing to the change log.
    const holds = verdicts.flatMap(({ step }) => (step.do === 'wait' && step.hold ? [step.hold] : []));
    const isBusy =
      world.inFlight > 0 ||
      verdicts.some(
        ({ step, waiting }) => step.do === 'wait' && waiting.some(({ hold }) => hold === step.hold),
      );
    const lapses = holds.flatMap(({ until }) => (until ? [Date.parse(until) - core.clock().getTime()] : []));
    const regular = Math.min(limits.poll_interval_secs, isBusy ? limits.health_poll_secs : Infinity) * 1000;
    return Math.max(10, Math.min(regular, ...lapses));
  }

  /** Under a daily limit, no wake starts on old figures: the last one may just have reached it. */
  #countFirst(): void {
    if (this.#spend === 'counting') return;
    this.#spend = 'counting';
    void this.#countSpend().then(() => {
      this.#spend = 'fresh';
      this.lookSoon();
    });
  }

  /** Records a step, and gives what carries it out. */
  #claim(settings: WatchSettings, agent: string, step: Exclude<Step, { do: 'wait' }>): () => void {
    dropRequest(this.#core, agent);
    if (step.do === 'nudge') {
      const send = claimNudge(this.#core, step);
      return () => {
        send();
        this.#journal.note(`Nudged ${agent}`);
      };
    }
    const order = claimWake(this.#core, settings, agent, step);
    return () => {
      this.#start(order);
      this.#journal.note(
        `Woke ${agent} in ${step.repo}, for ${plural(step.signals.length, 'signal')} (${order.id})`,
      );
    };
  }

  #start(order: Order): void {
    const { id, limits } = order;
    const gone = () => {
      if (!this.#tended.delete(id) || this.#isStopped) return;
      this.#journal.guard('Ending a wake', () => {
        const detail = `Its runner did not start. See ${this.#core.config.paths.daemonLog}.`;
        settle(this.#core, id, { cause: 'errored', detail }, limits, 'claimed');
        const { agent, state, detail: why } = findAttempt(this.#core, id) ?? {};
        this.#journal.note(`The wake of ${agent} is ${state} (${id})${why ? `: ${why}` : ''}`);
      });
      this.lookSoon();
    };
    this.#tended.add(id);
    const runner = this.#journal.guard('Starting a runner', () =>
      detach(this.#core.config, 'wake-runner.js', [], JSON.stringify(order)),
    );
    if (runner) runner.on('exit', gone).on('error', gone);
    else gone();
  }

  #adoptOrphans({ limits }: WatchSettings): void {
    for (const orphan of orphans(this.#core, this.#tended).filter(({ id }) => !this.#reconciling.has(id))) {
      this.#reconciling.add(orphan.id);
      void this.#journal
        .guardAsync('Reconciling a wake', () => reconcile(this.#core, orphan, limits))
        .finally(() => this.#reconciling.delete(orphan.id));
    }
  }
}
