import * as z from 'zod/mini';
import { type Chained, hashOf } from '../../audit/chain.ts';
import { isObject } from '../../platform/jsonl.ts';
import { cut } from '../../platform/text.ts';
import type { Store } from '../../store/store.ts';
import { badLine } from '../../transfer/format/columns.ts';
import { checkedRowReader } from '../../transfer/format/entry.ts';
import { keyOf, type Row, type TableName } from '../../transfer/format/tables.ts';
import { type Parcel, TRAVELLING, travellingPart } from './parcel.ts';

const FOLLOWS = z.nullable(z.object({ id: z.string(), hash: z.string() }));

/** A parcel that has passed every check. */
export interface Incoming {
  table: TableName;
  row: Row;
  /** Of a reflection. */
  post?: Row | undefined;
  /** A document's revision. */
  current?: Row;
  /** The row before an audit row in its chain. */
  follows?: z.infer<typeof FOLLOWS>;
}

/** Checks a parcel as an import does a line, and throws why it cannot be taken. */
export function unpack(store: Store, { table: named, key, body }: Parcel): Incoming {
  const table = TRAVELLING.find((name) => name === named);
  if (!table) throw badLine(`This Legion has no table "${cut(named, 60)}" that travels. A newer one may.`);
  if (!isObject(body)) throw badLine('It is not a row.');
  const readRow = store.kept(checkedRowReader);
  const { current, follows, ...fields } = body;
  const { row, post } = readRow(table, fields);
  if (keyOf(table, row) !== key) throw badLine("Its key is another row's.");
  const incoming = { table, row: travellingPart(table, row), post };

  if (table === 'documents') {
    const revision = isObject(current) && readRow('document_revisions', current).row;
    if (!revision || revision.id !== row.revision_id) throw badLine('It is a document without its revision.');
    return { ...incoming, current: revision };
  }
  if (table === 'audit_log') {
    const { data } = FOLLOWS.safeParse(follows);
    if (data === undefined || hashOf(data?.hash ?? '', row as Chained) !== row.hash)
      throw badLine('This audit row does not match its hash: it was edited, or one before it is gone.');
    return { ...incoming, follows: data };
  }
  return incoming;
}
