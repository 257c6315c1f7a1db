import { readWatchedRepos } from '../../main/core/agents/watch-file.ts';
import type { Config } from '../../main/core/platform/config.ts';
import { FAMILIES } from '../families.ts';
import { print } from '../output.ts';
import { suggest } from './suggest.ts';

/** Answers the scripts in resources/completions: `value<tab>description` lines, or `:files`. It opens no store. */
export async function runComplete(words: string[], config: Config): Promise<number> {
  const named = words.length > 1 ? FAMILIES.filter((family) => family.words.includes(words[0] ?? '')) : [];
  const families = await Promise.all((named.length > 0 ? named : FAMILIES).map(({ load }) => load()));
  const suggestions = suggest(
    words,
    families.flatMap(({ commands }) => commands),
    () => readWatchedRepos(config).map(({ name }) => name),
  );
  if (suggestions === 'files') print(':files');
  else print(suggestions.map(({ value, description = '' }) => `${value}\t${description}`).join('\n'));
  return 0;
}
