import type { Core } from '../../core/operation/context.ts';
import { writeAtomically } from '../../core/platform/files.ts';
import { maskSecrets } from '../../core/platform/secrets.ts';
import { type Attempt, attemptFiles, findAttempt, updateAttempt } from '../../core/watch/attempts.ts';
import type { Order } from '../../core/watch/launch.ts';
import { renewLeases } from '../../core/watch/leases.ts';
import type { Ending } from '../../core/watch/settle.ts';
import { dialogOn, meaningOfExit, reasonToEnd, showsWork } from '../../core/watch/supervise.ts';
import { rest } from '../rest.ts';
import type { Agent } from './agent.ts';
import { serveConsole } from './console.ts';
import { Screen } from './screen.ts';

const LOOK_MS = 200;
/** An agent that prints faster than the screen can follow is made to wait. */
const MOST_PENDING = 1024 * 1024;
const RENEW_MS = 5000;

/** Watches one running agent: its screen, its row in the store, and the clock. */
export class Watcher {
  readonly #core: Core;
  readonly #order: Order;
  readonly #agent: Agent;
  readonly #screen = new Screen();
  readonly #last: Record<'output' | 'keystroke' | 'turnChange' | 'startOrDialog' | 'renewal', number>;
  #attempt: Attempt;
  #pending = 0;

  constructor(core: Core, order: Order, agent: Agent) {
    this.#core = core;
    this.#order = order;
    this.#agent = agent;
    this.#attempt = findAttempt(core, order.id) as Attempt;
    const now = performance.now();
    this.#last = { output: now, keystroke: -Infinity, turnChange: now, startOrDialog: now, renewal: now };
  }

  show(text: string): void {
    this.#last.output = performance.now();
    this.#pending += text.length;
    if (this.#pending > MOST_PENDING) this.#agent.throttle(true);
    this.#screen.write(text, () => {
      this.#pending -= text.length;
      if (this.#pending === 0) this.#agent.throttle(false);
    });
  }

  /** Waits until the agent has exited, or has had to be ended with `end`. */
  async seeOut(end: () => Promise<unknown>): Promise<Ending> {
    const served = await serveConsole(this.#screen, (keys) => this.#type(keys));
    try {
      this.#record({ console: served.socket });
      const exit = new AbortController();
      void this.#agent.exited.then(() => exit.abort());
      let forced: Ending | null = null;
      while (!exit.signal.aborted && !forced) {
        forced = this.#look();
        if (!forced) await rest(LOOK_MS, exit.signal);
      }
      // A client that is ended wipes its screen, so the screen is kept first.
      await this.#screen.settled();
      writeAtomically(
        attemptFiles(this.#core.config.paths, this.#order.id).screen,
        this.#screen.transcript(),
      );
      if (forced) await end();
      const exit_status = await this.#agent.exited;
      this.#reread();
      return { ...(forced ?? meaningOfExit(this.#attempt, exit_status, this.#screen.lines())), exit_status };
    } finally {
      served.close();
    }
  }

  #type(keys: string): void {
    // Answering a dialog is not taking over the session.
    if (!this.#attempt.dialog) this.#last.keystroke = performance.now();
    this.#agent.type(keys);
  }

  #look(): Ending | null {
    const { id, mode, limits } = this.#order;
    const [now, last] = [performance.now(), this.#last];
    this.#reread();
    const lines = this.#screen.lines();
    const question = mode === 'pty' ? dialogOn(lines) : null;
    const dialog = question && maskSecrets(question).text;
    if (dialog) last.startOrDialog = now;
    if (dialog !== this.#attempt.dialog) this.#record({ dialog });
    if (this.#attempt.turn === 'none' && !this.#attempt.session_id && !dialog && showsWork(lines))
      last.startOrDialog = Infinity;
    if (now - last.renewal >= Math.min(RENEW_MS, (limits.persona_lease_ttl_secs * 1000) / 3)) {
      last.renewal = now;
      this.#withStore(() => renewLeases(this.#core, id, limits.persona_lease_ttl_secs));
    }
    const since = {
      output: now - last.output,
      keystroke: now - last.keystroke,
      turnChange: now - last.turnChange,
      startOrDialog: now - last.startOrDialog,
    };
    const confirmBudgetSecs = limits.submit_confirm_budget_secs;
    return reasonToEnd({ attempt: this.#attempt, now: this.#core.clock(), lines, since, confirmBudgetSecs });
  }

  #reread(): void {
    this.#withStore(() => {
      const attempt = findAttempt(this.#core, this.#order.id) ?? this.#attempt;
      if (attempt.turn !== this.#attempt.turn) this.#last.turnChange = performance.now();
      this.#attempt = attempt;
    });
  }

  #record(fields: Partial<Pick<Attempt, 'dialog' | 'console'>>): void {
    this.#attempt = { ...this.#attempt, ...fields };
    this.#withStore(() => updateAttempt(this.#core, this.#order.id, fields));
  }

  #withStore(action: () => unknown): void {
    try {
      action();
    } catch {
      // A store that is busy, or that a newer Legion has migrated, must not cost the agent its terminal or its deadline.
    }
  }
}
