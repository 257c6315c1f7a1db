import type { Bridge } from '../../main/core/api/bridge.ts';
import { bridge } from './bridge.ts';

/** As the bridge's `call`, but a host that has gone away is a failed reply like any other. */
export const call: Bridge['call'] = (name, input) =>
  bridge.call(name, input).catch((error: unknown) => ({
    ok: false as const,
    error: { code: 'Unexpected' as const, message: `Legion did not answer. ${String(error)}` },
    notices: [],
  }));
