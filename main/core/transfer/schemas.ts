import * as z from 'zod/mini';
import { described, flag, path } from '../operation/fields.ts';

export const imported = z.strictObject({
  file: described(path, 'A file of JSON Lines, or - for standard input'),
  'dry-run': flag('Say what would come in, and change nothing'),
  'skip-bad': flag('Leave out what is broken, and import the rest'),
});
export type ImportInput = z.output<typeof imported>;
