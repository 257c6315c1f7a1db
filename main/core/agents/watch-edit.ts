import { isDeepStrictEqual } from 'node:util';
import { parse as parseForPatch, patch } from '@decimalturn/toml-patch';
import { parse, stringify, type TomlTable } from 'smol-toml';
import { codeOf, LegionError } from '../platform/errors.ts';
import { isObject } from '../platform/jsonl.ts';

// Edits to the text of watch.toml. `[[repos]]` entries are added and removed as whole lines, because
// toml-patch drops a neighbour's comments and tables; it serves only for an inline `repos = [...]`.

type Edit = (entries: unknown[]) => unknown[];

export function withEntry(source: string, entry: Record<string, string | string[]>): string {
  const newline = source.includes('\r\n') ? '\r\n' : '\n';
  const gap = source === '' ? '' : newline.repeat(source.endsWith('\n') ? 1 : 2);
  const appended = source + gap + stringify({ repos: [entry] }).replaceAll('\n', newline);
  return verified(source, appended, (entries) => [...entries, entry]);
}

export function withoutEntry(source: string, index: number): string {
  let current = -1;
  const kept = tablesOf(source).flatMap((lines) => {
    const repos = read(lines[0] ?? '')?.repos;
    if (Array.isArray(repos)) current++;
    if (!repos || current !== index) return lines;
    // Comments after its last value are about what comes next.
    const rest = lines.slice(lines.findLastIndex((line) => !/^\s*(#|$)/.test(line)) + 1);
    return rest[0]?.trim() === '' ? rest.slice(1) : rest;
  });
  const edited = kept.join('').replace(/(?<=\n)\r?\n$/, '');
  return verified(source, edited, (entries) => entries.toSpliced(index, 1));
}

/** Sets one key at the top of the file, or in the `[[repos]]` entry at `index`. Null takes it out. */
export function withValue(source: string, index: number | null, key: string, value: unknown): string {
  const newline = source.includes('\r\n') ? '\r\n' : '\n';
  const tables = tablesOf(source === '' || source.endsWith('\n') ? source : source + newline);
  const isHeaded = (lines: string[] | undefined) => lines?.[0]?.trimStart().startsWith('[');
  if (isHeaded(tables[0])) tables.unshift([]);
  const entries = tables.filter((lines) => isHeaded(lines) && Array.isArray(read(lines[0] ?? '')?.repos));
  const lines = (index === null ? tables[0] : entries[index]) ?? [];

  const written = value === null ? '' : assignment(key, value);
  const start = lines.findIndex((line) => line.split('=')[0]?.trim() === key);
  if (start >= 0) {
    // A list may run over several lines.
    const length =
      1 + lines.slice(start).findIndex((_, n) => read(lines.slice(start, start + n + 1).join('')));
    const line = lines[start] ?? '';
    const indent = line.slice(0, line.length - line.trimStart().length);
    lines.splice(
      start,
      length,
      written && indent + written + (length === 1 ? commentOf(line) : '') + newline,
    );
  } else if (written) {
    const last = lines.findLastIndex((line) => !/^\s*(#|$)/.test(line));
    lines.splice(last + 1, 0, written + newline.repeat(last < 0 && source !== '' ? 2 : 1));
  }

  const [edited, wanted] = [tables.flat().join(''), parse(source)];
  const table = (index === null ? wanted : entriesOf(wanted)[index]) as Record<string, unknown>;
  if (value === null) delete table[key];
  else table[key] = value;
  if (isDeepStrictEqual(structuredClone(read(edited)), structuredClone(wanted))) return edited;
  throw new LegionError(
    'BadConfig',
    `Setting ${key} would change something else in watch.toml. Set it by hand.`,
  );
}

/** A table is written inline, since one under a header of its own would take in the keys after it. */
function assignment(key: string, value: unknown): string {
  if (!isObject(value)) return stringify({ [key]: value }).trim();
  return `${key} = { ${Object.entries(value)
    .map(([name, inner]) => assignment(name, inner))
    .join(', ')} }`;
}

/** As `withValue` for an entry, which may also be one of an inline `repos = [...]`, or have tables under it. */
export function withEntryValue(source: string, index: number, key: string, value: unknown): string {
  try {
    return withValue(source, index, key, value);
  } catch (error) {
    if (codeOf(error) !== 'BadConfig') throw error;
    return verified(source, source, (entries) => {
      const entry: Record<string, unknown> = { ...(entries[index] as object), [key]: value };
      if (value === null) delete entry[key];
      return entries.with(index, entry);
    });
  }
}

/** The comment that ends a line, with the space before it. A `#` inside a string starts none. */
function commentOf(line: string): string {
  const start = [...line.matchAll(/(?<![ \t])[ \t]*#/g)].find(({ index }) => read(line.slice(0, index)));
  return start ? line.slice(start.index).replace(/\r?\n$/, '') : '';
}

/** The lines, in groups that each start at a table's header. A bracket inside a string or list starts none. */
function tablesOf(source: string): string[][] {
  const lines = source.split(/(?<=\n)/);
  const starts = [...lines.keys()].filter(
    (at) => at === 0 || (lines[at]?.trimStart().startsWith('[') && read(lines.slice(0, at).join(''))),
  );
  return starts.map((start, n) => lines.slice(start, starts[n + 1]));
}

/** Gives only a text that reads back as the source with that one edit. */
function verified(source: string, byLines: string, edit: Edit): string {
  const contentOf = (text: string, change: Edit) => {
    const table = read(text);
    // Cloned, so that the parser's tables and plain objects compare alike.
    return table && structuredClone({ ...table, repos: change(entriesOf(table)) });
  };
  const isRight = (text: string) =>
    isDeepStrictEqual(
      contentOf(text, (entries) => entries),
      contentOf(source, edit),
    );
  if (isRight(byLines)) return byLines;
  const document: TomlTable = parseForPatch(source);
  const patched = patch(source, { ...document, repos: edit(entriesOf(document)) });
  if (isRight(patched)) return patched;
  throw new LegionError('BadConfig', 'That edit would change something else in watch.toml. Make it by hand.');
}

function entriesOf({ repos }: TomlTable): unknown[] {
  return Array.isArray(repos) ? repos : [];
}

function read(text: string): TomlTable | null {
  try {
    return parse(text);
  } catch {
    return null;
  }
}
