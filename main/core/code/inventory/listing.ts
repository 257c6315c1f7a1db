import type { Config } from '../../platform/config.ts';
import { LegionError } from '../../platform/errors.ts';
import { preview } from '../../platform/text.ts';
import { ripgrep, walkArguments } from './ripgrep.ts';

const MAX_FILES = 500_000;

export interface Listing {
  /** Relative, with forward slashes, sorted. */
  files: string[];
  /** Names that are not UTF-8 or hold a control character, which no line of output could show. */
  oddNames: number;
  /** Folders that could not be read. */
  unreadable: number;
}

/** A repo's files, tracked or not, dotfiles included. Ignore files are honoured, and links are not followed. */
export function listFiles(config: Config, folder: string): Promise<Listing> {
  return listWith(config, folder, walkArguments(config, folder, { hidden: true, ignored: false }));
}

export async function listWith(config: Config, folder: string, walk: readonly string[]): Promise<Listing> {
  const files: string[] = [];
  let oddNames = 0;
  const { code, stderr } = await ripgrep(config, folder, ['--files', ...walk, '.'], (record) => {
    if (/[\p{Cc}\uFFFD]/u.test(record)) oddNames++;
    else if (files.push(record.slice('./'.length)) > MAX_FILES) {
      throw new LegionError(
        'Refused',
        `${folder} has over ${MAX_FILES.toLocaleString('en')} files. Name the generated ones in .gitignore or .ignore.`,
      );
    }
  });
  // Taken for an empty repo, a failure would prune the whole inventory.
  if (code === 2 && files.length === 0)
    throw new LegionError('FileError', `The files of ${folder} cannot be listed: ${preview(stderr, 300)}`);
  return { files: files.sort(), oddNames, unreadable: code === 2 ? stderr.trim().split('\n').length : 0 };
}
