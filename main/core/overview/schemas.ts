import * as z from 'zod/mini';
import { dates, member } from '../operation/fields.ts';

export const surface = z.strictObject({ repo: member, ...dates });
export type SurfaceInput = z.output<typeof surface>;
