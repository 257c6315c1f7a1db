import fs from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { storedName } from '../agents/checkouts.ts';
import { knownRepos } from '../agents/personas.ts';
import { canonicalRepo } from '../agents/repos.ts';
import type { Core } from '../operation/context.ts';
import { aboutFile, LegionError } from '../platform/errors.ts';
import { ifExists } from '../platform/files.ts';
import { cut } from '../platform/text.ts';
import { openSnapshot, type Snapshot } from '../store/snapshot.ts';
import type { Mailbox } from './format/entry.ts';
import { END, HEADER_START, headerOf } from './format/frame.ts';
import { type Row, TABLE_NAMES, type TableName, tableOf } from './format/tables.ts';
import { givenFile, partialOf, requireFolderOf } from './places.ts';
import type { ExportInput } from './schemas.ts';

export interface Exported {
  /** Null when it went to a stream. */
  file: string | null;
  rows: number;
  tables: Partial<Record<TableName, number>>;
}

const CHUNK = 256 * 1024;

/** Writes to the file that `output` names, or else to `stream`, which only the CLI has. */
export async function exportStore(
  core: Core,
  input: ExportInput,
  stream?: NodeJS.WritableStream,
): Promise<Exported> {
  // Creates the store, or migrates it.
  core.store.assertCurrent();
  const repo = input.repo === undefined ? null : knownRepo(core, input.repo);
  const file = input.output === undefined ? null : targetOf(core, input.output);
  const exported: Exported = { file, rows: 0, tables: {} };
  using snapshot = openSnapshot(core.config.paths.store);
  const chunks = chunksOf(snapshot, repo, exported);
  try {
    if (file) {
      using partial = partialOf(file);
      await pipeline(chunks, fs.createWriteStream(partial.path, { mode: 0o600, flags: 'wx', flush: true }));
      fs.renameSync(partial.path, file);
    } else if (stream) await pipeline(chunks, stream, { end: false });
    else throw new LegionError('Usage', '--output is required.');
  } catch (error) {
    throw file ? aboutFile(error, file) : error;
  } finally {
    // The snapshot cannot close while a query is being read.
    chunks.return();
  }
  return exported;
}

function knownRepo(core: Core, given: string): string {
  const repo = canonicalRepo(core, given);
  if (storedName(core, repo) ?? knownRepos(core).includes(repo)) return repo;
  throw new LegionError('NotFound', `No repo is called "${cut(given, 100)}". \`legion stats\` shows them.`);
}

/** It replaces an earlier export and nothing else. */
function targetOf({ config }: Core, given: string): string {
  const named = givenFile(config, given);
  requireFolderOf(named);
  const found = ifExists(() => fs.statSync(named));
  if (!found) return named;
  if (found.isFile() && (found.size === 0 || startOf(named) === HEADER_START)) return fs.realpathSync(named);
  throw new LegionError('Refused', `${named} is there already, and is not an export. Name another file.`);
}

function startOf(file: string): string {
  const descriptor = fs.openSync(file, 'r');
  try {
    const start = Buffer.alloc(HEADER_START.length);
    fs.readSync(descriptor, start);
    return start.toString();
  } finally {
    fs.closeSync(descriptor);
  }
}

function* chunksOf(snapshot: Snapshot, repo: string | null, exported: Exported): Generator<string, void> {
  let chunk = lineOf(headerOf(repo));
  for (const table of TABLE_NAMES) {
    for (const fields of fieldsOf(snapshot, table, repo)) {
      exported.rows += 1;
      exported.tables[table] = (exported.tables[table] ?? 0) + 1;
      chunk += lineOf({ table, ...fields });
      if (chunk.length < CHUNK) continue;
      yield chunk;
      chunk = '';
    }
  }
  yield chunk + lineOf(END);
}

/** JSON leaves these as they are, though they can drive a terminal or pass for the end of a line. */
const UNSAFE = /[\u007f-\u009f\u2028\u2029]/g;

function lineOf(value: object): string {
  const escaped = (one: string) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value).replace(UNSAFE, escaped)}\n`;
}

function* fieldsOf(snapshot: Snapshot, table: TableName, repo: string | null): Generator<object> {
  const { only = 'true', ofRepo = 'false', key } = tableOf(table);
  if (table === 'mailboxes') return yield* mailboxesOf(snapshot, repo);
  const where = `${only} AND (@repo IS NULL OR ${ofRepo})`;
  const sql = `SELECT * FROM ${table} WHERE ${where} ORDER BY ${key?.join() ?? 'rowid'}`;
  for (const { seq = null, ...row } of snapshot.rows<Row>(sql, { repo })) {
    const isPost = table === 'reflections' && row.audience === 'team';
    const [found] = isPost ? [...snapshot.rows<Row>('SELECT * FROM posts WHERE seq = @seq', { seq })] : [];
    const { seq: _, ...post } = found ?? {};
    yield found ? { ...row, post } : row;
  }
}

function* mailboxesOf(snapshot: Snapshot, repo: string | null): Generator<Mailbox> {
  const posts = 'posts p CROSS JOIN reflections r ON r.seq = p.seq WHERE (@repo IS NULL OR r.repo = @repo)';
  const place = (name: string) =>
    `(SELECT r.id FROM ${posts} AND p.seq <= m.${name}_seq ORDER BY p.seq DESC LIMIT 1) AS ${name}`;
  const sql = `SELECT agent, ${['joined', 'settled', 'read'].map(place).join()},
      (SELECT json_group_array(r.id ORDER BY p.seq) FROM ${posts}
        AND p.seq IN (SELECT seq FROM deliveries WHERE agent = m.agent)) AS delivered
    FROM mailboxes m ORDER BY agent`;
  for (const row of snapshot.rows<Omit<Mailbox, 'delivered'> & { delivered: string }>(sql, { repo }))
    yield { ...row, delivered: JSON.parse(row.delivered) as string[] };
}
