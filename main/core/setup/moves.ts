import fs from 'node:fs';
import { holdsLegion, type Install } from '../platform/install.ts';
import type { Paths } from '../platform/paths.ts';
import { isLauncherIntact, recordedInstall, writeLauncher } from './launcher.ts';

/** Where npm parks a package that it is replacing, and the desktop's wastebasket. */
const DISCARDED = /\/node_modules\/\.|\/\.?Trash[/-]/;

/**
 * For a process that outlives a move of its install. Gives a function that points a broken launcher at where
 * that install is now. Only Linux says where an open folder has gone, and only within one file system.
 */
export function followMoves(paths: Paths, install: Install): () => void {
  const held = process.platform === 'linux' ? `/proc/self/fd/${fs.openSync(install.root, 'r')}` : null;
  return () => {
    const recorded = recordedInstall(paths);
    if (!recorded || isLauncherIntact(paths, recorded)) return;
    const root = held && !holdsLegion(install.root) ? fs.readlinkSync(held) : install.root;
    if (!holdsLegion(root) || (root !== install.root && DISCARDED.test(root))) return;
    // The record keeps this build's id, so that a newer one in that folder still writes its own plugin.
    writeLauncher(paths, { ...install, root });
  };
}
