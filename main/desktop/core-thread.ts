import { EventEmitter } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Reply } from '../core/api/invoke.ts';
import type { Input, OperationName, Result } from '../core/api/registry.ts';
import { messageOf } from '../core/platform/errors.ts';
import type { Change } from '../core/store/follow.ts';
import type { CoreSetup, FromCore, ToCore } from './core-messages.ts';

const FIRST_RESTART_MS = 250;
const LAST_RESTART_MS = 30_000;

/** The main process's handle on the core, which runs in a worker thread and is restarted when that dies. */
export class CoreThread extends EventEmitter<{ change: [Change] }> {
  readonly #entry: string;
  readonly #setup: CoreSetup;
  readonly #waiting = new Map<number, PromiseWithResolvers<Reply<unknown>>>();
  #worker: Worker | undefined;
  #restart: NodeJS.Timeout | undefined;
  #lastId = 0;
  /** Since the core was last ready. */
  #deaths = 0;
  #stopped = false;

  constructor(entry: string, setup: CoreSetup) {
    super();
    this.#entry = entry;
    this.#setup = setup;
    this.#running();
  }

  call<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Reply<Result<Name>>>;
  call(name: string, input: unknown): Promise<Reply<unknown>>;
  call(name: string, input: unknown): Promise<Reply<unknown>> {
    if (this.#stopped) return Promise.resolve(failure('Legion is quitting.'));
    const request: ToCore = { type: 'call', id: ++this.#lastId, name, input };
    const answer = Promise.withResolvers<Reply<unknown>>();
    this.#running().postMessage(request);
    this.#waiting.set(request.id, answer);
    return answer.promise;
  }

  /** Takes no more calls, and lets those under way finish. */
  async stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#restart);
    await Promise.all([...this.#waiting.values()].map(({ promise }) => promise));
    const worker = this.#worker;
    if (!worker) return;
    // Asked and not terminated, so that its loops end the programs that they started.
    worker.postMessage({ type: 'stop' } satisfies ToCore);
    await new Promise((resolve) => worker.once('exit', resolve));
  }

  #running(): Worker {
    clearTimeout(this.#restart);
    let cause = 'it ended without a reason';
    this.#worker ??= new Worker(this.#entry, { workerData: this.#setup })
      .on('message', (message: FromCore) => this.#receive(message))
      .on('error', (error) => {
        cause = messageOf(error);
      })
      .on('exit', () => this.#died(cause));
    return this.#worker;
  }

  #receive(message: FromCore): void {
    if (message.type === 'change') this.emit('change', message.change);
    else if (message.type === 'reply') {
      this.#waiting.get(message.id)?.resolve(message.reply);
      this.#waiting.delete(message.id);
    } else if (this.#deaths > 0) {
      this.#deaths = 0;
      // Nobody followed the store in between.
      this.emit('change', { tables: ['*'] });
    }
  }

  #died(cause: string): void {
    this.#worker = undefined;
    const reply = failure(
      `Legion's core stopped (${cause}) and is starting again. Check whether your last change was saved; if this keeps happening, run \`legion doctor\`.`,
    );
    for (const answer of this.#waiting.values()) answer.resolve(reply);
    this.#waiting.clear();
    if (this.#stopped) return;
    const delay = Math.min(FIRST_RESTART_MS * 2 ** this.#deaths++, LAST_RESTART_MS);
    this.#restart = setTimeout(() => this.#running(), delay);
  }
}

function failure(message: string): Reply<never> {
  return { ok: false, error: { code: 'Unexpected', message }, notices: [] };
}
