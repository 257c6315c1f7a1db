import { useRef, useState } from 'react';
import type { Input, OperationName, Result } from '../../main/core/api/registry.ts';
import { call } from './call.ts';
import { announceChange } from './changes.ts';
import { toast } from './toasts.ts';

export interface Action {
  /** Null when it failed, or when an earlier call is still under way. */
  run<Name extends OperationName>(name: Name, input: Input<Name>): Promise<{ value: Result<Name> } | null>;
  busy: boolean;
  /** Why the last call failed, for a form to show in place. */
  error: string | null;
}

/** Runs operations that change something. Notices become toasts, as do errors unless a form shows them. */
export function useAction(errors: 'toast' | 'inline' = 'toast'): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false, error: null });
  const running = useRef(false);
  return {
    ...state,
    async run(name, input) {
      if (running.current) return null;
      running.current = true;
      setState({ busy: true, error: null });
      const reply = await call(name, input);
      running.current = false;
      setState({ busy: false, error: reply.ok ? null : reply.error.message });
      for (const notice of reply.notices) toast(notice);
      if (!reply.ok && errors === 'toast') toast(reply.error.message, 'error');
      announceChange();
      return reply.ok ? reply : null;
    },
  };
}
