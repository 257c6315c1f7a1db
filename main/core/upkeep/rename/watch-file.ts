import { isSameName } from '../../agents/names.ts';
import { withEntryValue } from '../../agents/watch-edit.ts';
import type { WatchedRepo } from '../../agents/watch-file.ts';
import type { Plan } from './plan.ts';

/** The text of watch.toml, with each entry's name and agent as the rename leaves them. */
export function renameInFile(source: string, watched: readonly WatchedRepo[], { from, to }: Plan): string {
  let text = source;
  for (const [index, repo] of watched.entries()) {
    for (const key of ['name', 'agent'] as const) {
      const name = repo[key];
      if (name !== null && isSameName(name, from.name)) text = withEntryValue(text, index, key, to.name);
    }
  }
  return text;
}
