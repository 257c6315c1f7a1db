import { OPERATOR } from '../agents/names.ts';
import { requireOperator } from '../audit/record.ts';
import { guardIdentity } from '../memory/identity/ownership.ts';
import { IDENTITY } from '../memory/reflection.ts';
import type { Context } from '../operation/context.ts';
import { LegionError, messageOf } from '../platform/errors.ts';
import { isObject, type JsonObject } from '../platform/jsonl.ts';
import { badLine } from './format/columns.ts';
import { type Entry, entryReader, isDeletable } from './format/entry.ts';
import { END, requireKnownFormat } from './format/frame.ts';
import { type Line, linesOf } from './format/lines.ts';
import { plainReflection } from './format/plain.ts';
import { tableOf } from './format/tables.ts';
import { requireSameRepo } from './renames.ts';
import { Sample } from './report.ts';
import type { Spool } from './spool.ts';

interface BadLine {
  line: number;
  problem: string;
}

/** What is known once the whole input has been checked, before anything is written. */
export interface Survey {
  bad: Sample<BadLine>;
  /** Whether merging will replace or delete something that is here. */
  displaces: boolean;
  /** The input's highest issue number for each repo, by its name in lower case. */
  lastIssues: Map<string, number>;
}

/** When so many lines in a row are bad from the start, it is some other file, and may be huge. */
const WRONG_FILE_LINES = 10_000;

/** Checks every line, and puts the good ones in the spool. */
export async function survey(context: Context, stream: AsyncIterable<Buffer>, spool: Spool): Promise<Survey> {
  const found: Survey = { bad: new Sample(), displaces: false, lastIssues: new Map() };
  const readEntry = entryReader(context.store);
  let [isOpen, last, read] = [false, 0, 0];
  const cutOff = (line: number) =>
    found.bad.add({ line, problem: 'The export stops here without its last line, so it was cut off.' });

  function take(line: Line): void {
    const fields = fieldsOf(line);
    const isPlain = !('table' in fields) && fields.legion !== 'export' && fields.legion !== END.legion;
    if (!isPlain) requireOperator(context, 'import', 'import anything but lines of just a repo and a text');
    if (fields.legion === 'export') {
      requireKnownFormat(fields);
      if (isOpen) cutOff(last);
      isOpen = true;
    } else if (fields.legion === END.legion) isOpen = false;
    else {
      const entry: Entry = isPlain
        ? { table: 'reflections', plain: plainReflection(context, fields) }
        : readEntry(fields);
      if ('plain' in entry && entry.plain.repo === OPERATOR)
        requireOperator(context, 'import', 'import what is written as `operator`');
      if ('plain' in entry && entry.plain.domain === IDENTITY)
        guardIdentity(context, entry.plain.repo, 'change-identity');
      if ('row' in entry) requireSameRepo(context, entry.table, entry.row);
      note(context, entry, found);
      spool.add(entry);
    }
  }

  for await (const lines of linesOf(stream)) {
    for (const line of lines) {
      try {
        take(line);
      } catch (error) {
        if (!(error instanceof LegionError && error.code === 'InvalidInput')) throw error;
        found.bad.add({ line: line.number, problem: messageOf(error) });
      }
      last = line.number;
      if (++read === WRONG_FILE_LINES && found.bad.total === read) throw wrongFile(found);
    }
  }
  if (isOpen) cutOff(last);
  return found;
}

function wrongFile({ bad }: Survey): LegionError {
  const count = bad.total.toLocaleString('en');
  const first = `Line ${bad.items[0]?.line}: ${bad.items[0]?.problem}`;
  return new LegionError(
    'InvalidInput',
    `Nothing was imported: the first ${count} lines are all bad. ${first}`,
  );
}

function fieldsOf(line: Line): JsonObject {
  if ('problem' in line) throw badLine(line.problem);
  let value: unknown;
  try {
    value = JSON.parse(line.text);
  } catch {
    // Not the parser's message, which quotes the line and so perhaps a secret.
  }
  if (isObject(value)) return value;
  if (line.number === 1 && line.text.startsWith('['))
    throw badLine("It starts a JSON array. Put one object on each line, as `jq -c '.[]'` does.");
  if (line.text.includes('}\r{'))
    throw badLine('Its lines end in a carriage return alone. Save the file with LF or CRLF line ends.');
  throw badLine(
    `It is not ${value === undefined ? 'valid JSON' : 'a JSON object'}. Each line is one whole object.`,
  );
}

function note({ store }: Context, entry: Entry, found: Survey): void {
  if (!('row' in entry)) return;
  const { table, row } = entry;
  if (table === 'issues' || table === 'pulls') {
    const repo = String(row.repo).toLowerCase();
    found.lastIssues.set(repo, Math.max(found.lastIssues.get(repo) ?? 0, Number(row.number)));
  }
  if (found.displaces) return;
  if (table === 'deletions' && isDeletable(row.table_name))
    found.displaces = store.number(`SELECT 1 FROM ${row.table_name} WHERE id = @key`, row) === 1;
  else if (tableOf(table).wins && 'origin' in row) {
    // An earlier version may still have the later edit of one field.
    const edited = row.edits == null ? 'false' : 'edits IS NOT @edits';
    found.displaces =
      store.number(`SELECT 1 FROM ${table} WHERE id = @id AND (hlc < @hlc OR ${edited})`, row) === 1;
  }
}
