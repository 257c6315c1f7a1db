import type { Reply } from '../../core/api/invoke.ts';
import { dispatch, type OperationName, type Result } from '../../core/api/registry.ts';
import type { Actor, Core } from '../../core/operation/context.ts';
import type { Change } from '../../core/store/follow.ts';

/** Adds a listener to a host's change feed, and returns the way to remove it. */
export type Listen = (listener: (change: Change) => void) => () => void;

/** The core as a host holds it, with the actor already decided. The operation checks the input. */
export interface Backend {
  call<Name extends OperationName>(name: Name, input: unknown): Promise<Reply<Result<Name>>>;
  call(name: string, input: unknown): Promise<Reply<unknown>>;
  listen: Listen;
}

export function backendOf(core: Core, actor: Actor, listen: Listen): Backend {
  const call = (name: string, input: unknown) => dispatch(core, actor, name, input);
  return { call: call as Backend['call'], listen };
}
