import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../../../platform/config.ts';
import { LegionError } from '../../../platform/errors.ts';
import { ifExists } from '../../../platform/files.ts';
import { resolveGiven } from '../locate.ts';
import { slugOf } from './place.ts';

/** One project's memory. */
export interface MemoryFolder {
  slug: string;
  folder: string;
  /** Names, in order. */
  files: string[];
}

export const projectsOf = ({ paths }: Config) => path.join(paths.claudeConfig, 'projects');
const isFolder = (folder: string) => fs.existsSync(folder) && fs.statSync(folder).isDirectory();
const isMemory = (name: string) => name.toLowerCase() === 'memory';

function memoryAt(folder: string, slug: string): MemoryFolder[] {
  const files = fs.readdirSync(folder).filter((name) => /^[^.].*\.md$/i.test(name));
  return files.length > 0 ? [{ slug, folder, files: files.sort() }] : [];
}

function memoryOf(project: string): MemoryFolder[] {
  return (isFolder(project) ? fs.readdirSync(project) : [])
    .filter((name) => isMemory(name) && isFolder(path.join(project, name)))
    .flatMap((name) => memoryAt(path.join(project, name), path.basename(project)));
}

export function allMemoryFolders(config: Config): MemoryFolder[] {
  const projects = projectsOf(config);
  return (ifExists(() => fs.readdirSync(projects)) ?? [])
    .sort()
    .flatMap((slug) => memoryOf(path.join(projects, slug)));
}

/** `given` is a memory folder, the project's folder above it, or the checkout that it is about. */
export function namedMemoryFolders(config: Config, given: string): MemoryFolder[] {
  const folder = resolveGiven(config, given);
  const projects = projectsOf(config);
  const ofCheckout = memoryOf(path.join(projects, slugOf(ifExists(() => fs.realpathSync(folder)) ?? folder)));
  if (ofCheckout.length > 0) return ofCheckout;
  // A checkout's own Markdown files are not memory.
  if (isFolder(folder) && !fs.existsSync(path.join(folder, '.git'))) {
    const isUsual = isMemory(path.basename(folder)) && path.dirname(path.dirname(folder)) === projects;
    const slug = isUsual ? path.basename(path.dirname(folder)) : slugOf(folder);
    const found = [...memoryOf(folder), ...memoryAt(folder, slug)].slice(0, 1);
    if (found.length > 0) return found;
  }
  throw new LegionError(
    'NotFound',
    `There are no memory files in or for ${folder}. \`legion import --claude-memory --dry-run\` lists the folders that have some.`,
  );
}
