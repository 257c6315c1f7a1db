import fs from 'node:fs';
import path from 'node:path';
import { PROJECT_ROOT } from './environment.ts';

/** A second install of this build under a sandbox's home, to move, upgrade or delete. Returns how to start it. */
export function copyInstall(box, name) {
  const root = path.join(box.home, name);
  for (const part of ['package.json', 'cli/bin', 'out/main', 'resources']) {
    fs.cpSync(path.join(PROJECT_ROOT, part), path.join(root, part), { recursive: true });
  }
  fs.symlinkSync(path.join(PROJECT_ROOT, 'node_modules'), path.join(root, 'node_modules'));
  return { root, program: [process.execPath, path.join(root, 'cli/bin/legion.cjs')] };
}
