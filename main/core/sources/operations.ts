import * as z from 'zod/mini';
import { operation, operations } from '../operation/define.ts';
import { label, optional } from '../operation/fields.ts';
import { refreshNow } from './refresh.ts';

const which = z.strictObject({ repo: optional(label, 'Only this repo') });

export const sourceOperations = operations({
  'sources.refresh': operation('anyone', which, refreshNow),
});
