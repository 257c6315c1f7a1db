import * as z from 'zod/mini';
import { dates, repo } from '../operation/fields.ts';

export const surface = z.strictObject({ repo, ...dates });
export type SurfaceInput = z.output<typeof surface>;
