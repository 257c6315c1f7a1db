import { operation, operations } from '../../operation/define.ts';
import * as schemas from './schemas.ts';

// Loaded on use, so that a plain `whoami` pays for neither the YAML parser nor the JSON one.
export const identityOperations = operations({
  'identity.gather': operation('anyone', schemas.gather, async (context, input) =>
    (await import('./gather.ts')).gather(context, input),
  ),
  'identity.apply': operation('anyone', schemas.apply, async (context, input) =>
    (await import('./apply.ts')).apply(context, input),
  ),
});
