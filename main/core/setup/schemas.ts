import * as z from 'zod/mini';
import { flag, optional, path } from '../operation/fields.ts';

export const init = z.strictObject({
  force: flag('Write everything again, and take Claude Code over from another data directory'),
  'dry-run': flag('Say what would change, and change nothing'),
  uninstall: flag('Undo it. Memory and the bullpen are kept'),
});
export type InitInput = z.output<typeof init>;

export const installCli = z.strictObject({
  folder: optional(path, 'Where to put it; by default ~/.local/bin, and WindowsApps on Windows'),
  remove: flag('Take it away again'),
});
export type InstallCliInput = z.output<typeof installCli>;
