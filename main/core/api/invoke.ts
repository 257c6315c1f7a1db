import { watchFileProblem } from '../agents/watch-file.ts';
import { requireOperator } from '../audit/record.ts';
import type { Actor, Context, Core } from '../operation/context.ts';
import type { Operation, ResultOf } from '../operation/define.ts';
import { parseInput } from '../operation/input.ts';
import { type Failure, toFailure } from '../platform/errors.ts';

/** How a call ended, as plain data that crosses a thread, IPC or HTTP unchanged. */
export type Reply<Value> = ({ ok: true; value: Value } | { ok: false; error: Failure }) & {
  notices: string[];
};

/** The one road into an operation: who may call it, then its input, then its handler. It never throws. */
export async function invoke<Op extends Operation>(
  core: Core,
  actor: Actor,
  operation: Op,
  input: unknown,
): Promise<Reply<ResultOf<Op>>> {
  const notices = new Set<string>();
  const context: Context = { ...core, actor, notice: (text) => void notices.add(text) };
  try {
    if (operation.access === 'operator') requireOperator(context, operation.name, `use ${operation.name}`);
    const value = (await operation.run(context, parseInput(operation.input, input ?? {}))) as ResultOf<Op>;
    const problem = watchFileProblem(core.config);
    if (problem) notices.add(problem);
    return { ok: true, value, notices: [...notices] };
  } catch (error) {
    return { ok: false, error: toFailure(error), notices: [...notices] };
  }
}
