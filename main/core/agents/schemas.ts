import * as z from 'zod/mini';
import { described, label, optional, path } from '../operation/fields.ts';

export const watchAdd = z.strictObject({
  path: described(path, 'A repo, or a folder that holds repos'),
  name: optional(label, "The repo's name, in place of its folder's; adds this one folder only"),
  agent: optional(label, 'The agent that owns it and gets its mail; several repos may share one'),
});
export type WatchAddInput = z.output<typeof watchAdd>;

export const watchRemove = z.strictObject({ name: described(label, "The repo's name") });
export type WatchRemoveInput = z.output<typeof watchRemove>;
