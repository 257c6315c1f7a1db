import * as z from 'zod/mini';
import { count, described, label } from '../operation/fields.ts';

export const rename = z.strictObject({
  from: described(label, 'The present name of a repo or an agent'),
  to: described(label, 'Its new name'),
});
export type RenameInput = z.output<typeof rename>;

export const cleanup = z.strictObject({
  'retention-days': described(z._default(count(0, 36_500), 30), 'Keep what is younger than this'),
});
export type CleanupInput = z.output<typeof cleanup>;
