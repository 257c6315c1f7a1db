import { type Chained, hashOf } from '../../audit/chain.ts';
import { isObject, type JsonObject } from '../../platform/jsonl.ts';
import { cut } from '../../platform/text.ts';
import type { Store } from '../../store/store.ts';
import { badLine, checked, columnsOf, rowReader } from './columns.ts';
import type { Plain } from './plain.ts';
import {
  isTableName,
  POST_CHECKS,
  type Row,
  TABLE_NAMES,
  type TableName,
  tableOf,
  VERIFY_DETAILS,
} from './tables.ts';
import { ID, NAME } from './values.ts';

/** An agent's places in the mail. Each is the id of the last post that it covers, because positions are local. */
export interface Mailbox {
  agent: string;
  joined: string | null;
  settled: string | null;
  read: string | null;
  /** Delivered out of order, after `settled`. */
  delivered: string[];
}

/** One line that has passed every check. */
export type Entry =
  | { table: Exclude<TableName, 'mailboxes'>; row: Row; post?: Row }
  | { table: 'mailboxes'; mailbox: Mailbox }
  | { table: 'reflections'; plain: Plain };

/** Gives the function that checks an export's lines, in their order. It throws why a line cannot be imported. */
export function entryReader(store: Store): (fields: JsonObject) => Entry {
  const readRow = checkedRowReader(store);
  const followChain = chainFollower(store);
  const revisions = new Set<unknown>();

  return ({ table, ...fields }) => {
    if (!isTableName(table)) {
      const name = cut(JSON.stringify(table), 60);
      throw badLine(`It is of a table ${name} that this Legion does not import. A newer one may.`);
    }
    if (table === 'mailboxes') return { table, mailbox: mailboxOf(fields) };
    const read = readRow(table, fields);
    const { row } = read;
    if (table === 'audit_log') followChain(row);
    if (table === 'document_revisions') revisions.add(row.id);
    if (table === 'documents' && !revisions.has(row.revision_id)) {
      if (!store.number('SELECT 1 FROM document_revisions WHERE id = @revision_id', row))
        throw badLine("The document's revision is neither on an earlier line nor in the store.");
    }
    return { table, ...read };
  };
}

/** Gives the function that makes every check of a row that needs no other row. It throws why one fails. */
export function checkedRowReader(
  store: Store,
): (table: TableName, fields: JsonObject) => { row: Row; post?: Row } {
  const readers = new Map(
    TABLE_NAMES.map((table) => [table, rowReader(columnsOf(store, table), tableOf(table).checks)]),
  );
  const readPost = rowReader(columnsOf(store, 'posts'), POST_CHECKS);

  return (table, fields) => {
    const read = readers.get(table) as (fields: JsonObject) => Row;
    if (table === 'reflections') {
      const { post, ...own } = fields;
      const row = read(own);
      if (post != null && !isObject(post)) throw badLine('"post" must be an object.');
      if (post && row.audience !== 'team') throw badLine('It has a "post", but its audience is not team.');
      return post ? { row, post: readPost(post) } : { row };
    }
    const row = read(fields);
    if (table === 'gates' && row.subject !== null) checked('details', VERIFY_DETAILS, row.details);
    if (table === 'deletions' && !isDeletable(row.table_name))
      throw badLine(
        `It deletes from "${cut(String(row.table_name), 60)}", from which nothing can be deleted.`,
      );
    if (table === 'wake_attempts' && (row.ended_at === null || row.console !== null))
      throw badLine('It is a wake that has not ended.');
    return { row };
  };
}

export function isDeletable(table: unknown): table is TableName {
  return isTableName(table) && !tableOf(table).key && table !== 'audit_log' && table !== 'deletions';
}

function mailboxOf({ agent, joined, settled, read, delivered = [] }: JsonObject): Mailbox {
  const place = (field: string, value: unknown) => (value == null ? null : String(checked(field, ID, value)));
  if (!Array.isArray(delivered)) throw badLine('"delivered" must be a list of ids.');
  return {
    agent: String(checked('agent', NAME, agent)),
    joined: place('joined', joined),
    settled: place('settled', settled),
    read: place('read', read),
    delivered: delivered.map((id) => String(checked('delivered', ID, id))),
  };
}

/** The last hash of one origin's audit chain in the store. */
export function headOf(store: Store, row: Row): string {
  const sql = 'SELECT hash FROM audit_log WHERE origin = @origin ORDER BY seq DESC LIMIT 1';
  return store.column<string>(sql, row)[0] ?? '';
}

/** Each audit row has to follow the one before it from its origin, or start a chain, or go on from the store's. */
function chainFollower(store: Store): (row: Row) => void {
  const heads = new Map<unknown, string>();
  return (row) => {
    const follows = (previous = '') => hashOf(previous, row as Chained) === row.hash;
    const fits = follows(heads.get(row.origin)) || follows('') || follows(headOf(store, row));
    heads.set(row.origin, String(row.hash));
    if (!fits)
      throw badLine('This audit row does not fit its chain: it was edited, or one before it is gone.');
  };
}
