import * as z from 'zod/mini';
import { count, described, label } from '../operation/fields.ts';

export const rename = z.strictObject({
  from: described(label, 'The present name of a repo or an agent'),
  to: described(label, 'Its new name'),
});
export type RenameInput = z.output<typeof rename>;

export const RETENTION_DAYS = 30;

export const cleanup = z.strictObject({
  'retention-days': described(
    z._default(count(0, 36_500), RETENTION_DAYS),
    'Keep what is younger than this; only the operator may go below the default',
  ),
});
export type CleanupInput = z.output<typeof cleanup>;
