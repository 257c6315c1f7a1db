import * as z from 'zod/mini';
import { dates, label, member } from '../operation/fields.ts';

export const surface = z.strictObject({ repo: member, ...dates });
export type SurfaceInput = z.output<typeof surface>;

export const palette = z.strictObject({
  query: z._default(z.string().check(z.trim(), z.maxLength(500)), ''),
  /** What the caller can do. They are matched by the same rules as what is stored. */
  actions: z._default(
    z
      .array(z.strictObject({ id: label, title: label, keywords: z.string().check(z.maxLength(200)) }))
      .check(z.maxLength(100)),
    [],
  ),
});
export type PaletteInput = z.output<typeof palette>;
