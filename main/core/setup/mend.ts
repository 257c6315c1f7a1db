import fs from 'node:fs';
import type { Install } from '../platform/install.ts';
import type { Paths } from '../platform/paths.ts';
import { writeLauncher } from './launcher.ts';
import { writePlugin } from './plugin.ts';

/** Points the launcher, and the plugin if it is installed, at this install. Claude Code's settings need no change. */
export function mend(paths: Paths, install: Install): void {
  if (fs.existsSync(paths.marketplace)) writePlugin(paths, install);
  writeLauncher(paths, install);
}
