import path from 'node:path';
import { type Reflection, selectReflections } from '../../memory/reflection.ts';
import { ARCHIVED_TOKEN, repoToken } from '../../memory/search-index.ts';
import { noteTerms } from '../../memory/terms.ts';
import type { Core } from '../../operation/context.ts';

const MAX_NAMES = 200;
/** For each name, this many of the notes that have its words are read, newest first. */
const CANDIDATES = 100;
/** Every folder may have one, so it counts only with its folder. */
const COMMON_FILE = /^(index|main|mod|lib|__init__|types|utils?|readme|package)\.\w+$/i;

export type Mention = Reflection & {
  /** The files and symbols that it names. */
  names: string[];
};

/** A repo's live reflections that name one of these files or symbols: those that name the most first, then the boosted, then the newest. */
export function reflectionsNaming(
  core: Core,
  repo: string,
  { files, symbols }: { files: readonly string[]; symbols: readonly string[] },
  limit: number,
): Mention[] {
  const wanted = [
    ...files.slice(0, MAX_NAMES).map(fileMention),
    ...[...new Set(symbols)].map(symbolMention),
  ].slice(0, MAX_NAMES);
  const found = new Map<string, Mention>();
  for (const { name, words, pattern } of wanted) {
    const terms = noteTerms(words);
    if (terms.length === 0) continue;
    const notes = selectReflections(
      core,
      `WHERE r.seq IN (SELECT rowid FROM reflection_index WHERE reflection_index MATCH @match ORDER BY rowid DESC LIMIT ${CANDIDATES})
       AND r.audience = 'self' AND r.domain IS NOT 'checkpoint'`,
      { match: `"${terms.join(' ')}" AND "${repoToken(repo)}" NOT "${ARCHIVED_TOKEN}"` },
    );
    for (const note of notes.filter(({ text, tags }) => pattern.test(text) || tags.includes(words)))
      found.set(note.id, { ...note, names: [...(found.get(note.id)?.names ?? []), name] });
  }
  return [...found.values()]
    .sort((a, b) => b.names.length - a.names.length || b.recall_count - a.recall_count || b.seq - a.seq)
    .slice(0, limit);
}

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** By any end of its path, but not as the end of another path: `db/store.ts` is not `ui/store.ts`. */
function fileMention(file: string) {
  const segments = file.split('/');
  const least = COMMON_FILE.test(path.posix.basename(file)) ? Math.min(2, segments.length) : 1;
  const ends = segments.map((_, at) => segments.slice(at).join('/')).slice(0, segments.length - least + 1);
  const pattern = new RegExp(
    `(?:(?<![\\w./-])(?:\\./)?(?:${ends.map(escaped).join('|')})${segments.length > 1 ? `|/${escaped(file)}` : ''})(?![\\w-]|\\.\\w)`,
  );
  return { name: file, words: ends.at(-1) ?? file, pattern };
}

/** A name that is also a plain word, such as `get` or `Store`, counts only where it is written as code. */
function symbolMention(name: string) {
  const own = escaped(name);
  const isPlainWord = /^\p{L}\p{Ll}*$/u.test(name);
  const pattern = isPlainWord
    ? `\`${own}\`|(?<![\\w$])${own}(?:\\(|\\.[a-z]\\w*\\(|::)`
    : `(?<![\\w$])${own}(?![\\w$])`;
  return { name, words: name, pattern: new RegExp(pattern) };
}
