import { actorOfProcess } from '../main/core/agents/actor.ts';
import { invoke } from '../main/core/api/invoke.ts';
import type { Actor, Core } from '../main/core/operation/context.ts';
import type { Operation, ResultOf } from '../main/core/operation/define.ts';
import { LegionError } from '../main/core/platform/errors.ts';
import { print, printError, printJson, printNotice } from './output.ts';

/** Positions that mean something only inside one store, and so are no part of the output. */
const LOCAL_FIELDS = ['seq', 'note_start'];

/** One run of one command: the CLI's adapter between a terminal and the operations. */
export class Call {
  readonly core: Core;
  exitCode = 0;
  readonly #options: { json: boolean; verbose: boolean };
  #actor: Actor | undefined;

  constructor(core: Core, options: { json: boolean; verbose: boolean }) {
    this.core = core;
    this.#options = options;
  }

  get actor(): Actor {
    this.#actor ??= actorOfProcess(this.core);
    return this.#actor;
  }

  get wantsJson(): boolean {
    return this.#options.json;
  }

  /** The operation's result. Its notices go to stderr, and its failure is thrown. */
  async invoke<Op extends Operation>(operation: Op, input: object): Promise<ResultOf<Op>> {
    const { actor, core } = this;
    const began = performance.now();
    const reply = await invoke(core, actor, operation, input);
    if (this.#options.verbose) {
      const who = actor.kind === 'operator' ? 'the operator' : `the agent ${actor.name ?? '(unnamed)'}`;
      printNotice(
        `${operation.name} as ${who}, on ${core.config.paths.store}, in ${Math.round(performance.now() - began)} ms`,
      );
    }
    for (const notice of reply.notices) printNotice(notice);
    if (!reply.ok) throw new LegionError(reply.error.code, reply.error.message);
    return reply.value;
  }

  /** Prints a result in the form that was asked for. */
  show(value: unknown, text: () => string): void {
    if (this.#options.json) printJson(value, LOCAL_FIELDS);
    else print(text());
  }

  /** Reports a failure that did not end the command. */
  fail(message: string): void {
    printError(message);
    this.exitCode = 1;
  }
}
