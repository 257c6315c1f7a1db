import fs from 'node:fs';
import path from 'node:path';
import { codeOf, LegionError } from '../platform/errors.ts';

const MAX_DEPTH = 4;
const MAX_FOLDERS = 20_000;

export function isCheckoutTop(folder: string): boolean {
  return fs.existsSync(path.join(folder, '.git'));
}

/** The git checkouts under `root`, in path order. It does not look inside checkouts or hidden folders. */
export function findCheckoutsUnder(root: string): string[] {
  const found: string[] = [];
  let visited = 0;
  const visit = (folder: string, depth: number) => {
    if (++visited > MAX_FOLDERS) {
      throw new LegionError(
        'Refused',
        `${root} holds over ${MAX_FOLDERS} folders. Name one nearer to the repos.`,
      );
    }
    if (isCheckoutTop(folder)) found.push(folder);
    else if (depth < MAX_DEPTH) for (const child of subfolders(folder)) visit(child, depth + 1);
  };
  visit(root, 0);
  return found;
}

function subfolders(folder: string): string[] {
  try {
    return fs
      .readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.') && entry.name !== 'node_modules')
      .map((entry) => path.join(folder, entry.name))
      .sort();
  } catch (error) {
    if (codeOf(error) === 'EACCES' || codeOf(error) === 'EPERM') return [];
    throw error;
  }
}
