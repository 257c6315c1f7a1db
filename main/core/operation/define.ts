import type { input, output, ZodMiniType } from 'zod/mini';
import type { Context } from './context.ts';

/** Something Legion can do, declared once for the CLI, IPC, HTTP and MCP. */
export interface Operation<Schema extends ZodMiniType = ZodMiniType, Result = unknown> {
  name: string;
  input: Schema;
  access: 'anyone' | 'operator';
  run(context: Context, input: output<Schema>): Result;
}

export type InputOf<Op> = Op extends Operation<infer Schema> ? input<Schema> : never;
export type ResultOf<Op> = Op extends Operation<ZodMiniType, infer Result> ? Awaited<Result> : never;

type Declaration = Omit<Operation, 'name'>;

/** Checks that a handler takes what its schema gives. */
export function operation<Schema extends ZodMiniType, Result>(
  access: Operation['access'],
  input: Schema,
  run: (context: Context, input: output<Schema>) => Result,
): Omit<Operation<Schema, Result>, 'name'> {
  return { access, input, run };
}

/** Names each of an area's operations after its key. */
export function operations<Table extends Record<string, Declaration>>(table: Table) {
  const named = Object.entries(table).map(([name, declaration]) => [name, { ...declaration, name }]);
  return Object.fromEntries(named) as { [Name in keyof Table]: Table[Name] & { name: Name } };
}
