import type * as z from 'zod/mini';
import type { Operation, ResultOf } from '../main/core/operation/define.ts';
import { LegionError } from '../main/core/platform/errors.ts';
import type { Call } from './call.ts';

type Shape = z.core.$ZodShape;
type Flags<Fields extends Shape> = z.output<z.ZodMiniObject<Fields, z.core.$strict>>;

/** What `--help` and the reference say of a command. */
export interface Help {
  /** As typed after `legion`: `recall`, `watch add`. */
  name: string;
  aliases?: string[];
  /** One line, for the list of commands. */
  summary: string;
  /** The rules that a user could not guess. */
  about?: string;
  examples: [string, ...string[]];
}

interface Interface<Fields extends Shape> extends Help {
  /** Fields that are given by position and not as flags. */
  positional?: (keyof Fields & string)[];
  /** Its argument may start with dashes, as a pattern does. A mistyped flag is then one argument too many. */
  dashed?: boolean;
  /** A flag whose value may also be given alone: `issue view 42`. */
  bare?: keyof Fields & string;
  /** Other names that a flag answers to. */
  synonyms?: { [Field in keyof Fields]?: string[] };
  /** For a field, the flag that names a file to read it from. `-` is standard input. */
  files?: { [Field in keyof Fields]?: string };
  /** The field that is read from standard input when nothing else gives it. */
  stdin?: keyof Fields & string;
  /** Whether the command can do without that field, and so does not ask a terminal for it. */
  mayLackStdin?: boolean;
  /** Fields whose value is JSON, or else the name of a file that holds it. */
  jsonOrFile?: (keyof Fields & string)[];
  /** Fields that are read from standard input when given as `-`, which keeps them out of the process list. */
  secrets?: (keyof Fields & string)[];
  /** Whatever is wrong is said on stderr, and the exit code is still 0. */
  neverFails?: boolean;
}

export interface Command<Fields extends Shape = Shape> extends Interface<Fields> {
  /** Each is a flag of that name, whose help is the field's description. */
  fields: Fields;
  /** False for a command that runs something and has no result to print. */
  json?: boolean;
  run(call: Call, flags: Flags<Fields>): Promise<void>;
}

/** A command with behaviour of its own. Most are a `verb`. */
export function command<Fields extends Shape>(definition: Command<Fields>): Command {
  return definition as Command;
}

/** A word that only leads to other commands, which are named in `leadsTo`. */
export function group({ leadsTo, ...help }: Help & { leadsTo: string[] }): Command {
  const message = `Say what to do: \`legion ${help.name}\` and then ${leadsTo.join(', ')}.`;
  return { ...help, fields: {}, json: false, run: () => Promise.reject(new LegionError('Usage', message)) };
}

type FieldsOf<Op> = Op extends Operation<z.ZodMiniObject<infer Fields>> ? Fields : never;

interface Verb<Op, Extra extends Shape> extends Interface<FieldsOf<Op>> {
  operation: Op;
  /** Flags that change only how the result is printed. */
  display?: Extra;
  text(result: ResultOf<Op>, flags: Flags<FieldsOf<Op> & Extra>, call: Call): string;
  /** The shape for `--json`, where it is not the result itself. */
  json?(result: ResultOf<Op>): unknown;
  /** What went wrong although there is a result. Any makes the exit code 1. */
  problems?(result: ResultOf<Op>, call: Call): string[];
  /** Slow work that follows once the result is printed. */
  afterwards?(result: ResultOf<Op>, call: Call): Promise<void>;
}

/** A command that is one operation: its flags are the operation's input, and it prints the result. */
export function verb<Op extends Operation<z.ZodMiniObject>, Extra extends Shape = Record<never, never>>({
  operation,
  display,
  text,
  json,
  problems,
  afterwards,
  ...rest
}: Verb<Op, Extra>): Command {
  return {
    ...rest,
    fields: { ...operation.input.shape, ...display },
    async run(call, flags) {
      const input = Object.fromEntries(
        Object.entries(flags).filter(([name]) => name in operation.input.shape),
      );
      const result = await call.invoke(operation, input);
      call.show(json ? json(result) : result, () => text(result, flags as Flags<FieldsOf<Op> & Extra>, call));
      for (const problem of problems?.(result, call) ?? []) call.fail(problem);
      await afterwards?.(result, call);
    },
  };
}
