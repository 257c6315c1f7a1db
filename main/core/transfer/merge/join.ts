import { editsOf, editsText, FIELDS, isEdited, lastEdit, type Seen } from '../../store/edits.ts';
import type { SqlValue } from '../../store/store.ts';
import type { Row, TableName } from '../format/tables.ts';
import { FIRST, OWN_ORDER, REST, SAYS, UNCLOCKED } from './rules.ts';

// Two versions of a row make one. Each part is the greater of the two in an order that every machine
// shares, so the result does not depend on which came first, how often, or what was missed between.

/** An edit that lost to one made without knowledge of it. */
export interface Lost {
  field: string;
  value: string;
  origin: string;
  hlc: number;
}

export interface Joined {
  row: Row;
  lost: Lost[];
  /** Ours prevailed in a part that no edit accounts for, so its sender may never hear of that otherwise. */
  corrects: boolean;
}

interface Part {
  name: string;
  columns: readonly string[];
  rank(row: Row): SqlValue[];
}

/** Null is least. */
export function compare(a: readonly SqlValue[], b: readonly SqlValue[]): number {
  const index = a.findIndex((value, at) => value !== b[at]);
  if (index < 0) return 0;
  const [one = null, other = null] = [a[index], b[index]];
  return other === null || (one !== null && one > other) ? 1 : -1;
}

const valuesOf = (row: Row, columns: readonly string[]) => columns.map((name) => row[name] ?? null);

function partsOf(table: TableName, columns: readonly string[]): Part[] {
  const own = Object.entries(OWN_ORDER[table] ?? {}).map(
    ([name, some]): Part => ({ name, columns: some, rank: (row) => valuesOf(row, some) }),
  );
  const fields: [string, readonly string[]][] = isEdited(table) ? Object.entries(FIELDS[table]) : [];
  const taken = ['edits', ...own.flatMap((part) => part.columns), ...fields.flatMap(([, some]) => some)];
  const clocked = [...fields, [REST, columns.filter((name) => !taken.includes(name)).sort()] as const].map(
    ([name, some]): Part => ({
      name,
      columns: some,
      rank(row) {
        const { born, fields: edited } = editsOf(row);
        const { hlc, origin } = lastEdit(edited[name]);
        return [...(FIRST[table]?.[name]?.(row) ?? []), hlc, origin, hlc ? 0 : born];
      },
    }),
  );
  return [...own, ...clocked];
}

/** With `keepTies`, values that no clock tells apart stay ours, as befits an import. */
export function joinRows(table: TableName, ours: Row, theirs: Row, keepTies = false): Joined {
  const joined: Joined = { row: { ...theirs }, lost: [], corrects: false };
  const fields: Record<string, Seen> = {};
  for (const part of partsOf(table, Object.keys(theirs))) {
    const byRank = compare(part.rank(ours), part.rank(theirs));
    const byValue = compare(valuesOf(ours, part.columns), valuesOf(theirs, part.columns));
    const [winner, loser] = (byRank || (keepTies ? 1 : byValue)) >= 0 ? [ours, theirs] : [theirs, ours];
    for (const name of part.columns) joined.row[name] = winner[name] ?? null;
    const seen = editsOf(winner).fields[part.name];
    if (seen) fields[part.name] = seen;
    if (winner === ours && byValue !== 0 && (byRank === 0 || UNCLOCKED.includes(part.name)))
      joined.corrects = true;
    joined.lost.push(...lostIn(table, part.name, winner, loser));
  }
  if (ours.edits != null || theirs.edits != null)
    joined.row.edits = editsText({ born: Math.max(editsOf(ours).born, editsOf(theirs).born), fields });
  return joined;
}

function lostIn(table: TableName, field: string, winner: Row, loser: Row): Lost[] {
  const says = SAYS[table]?.[field];
  if (!says || says(winner) === says(loser)) return [];
  const { born, fields } = editsOf(loser);
  const value = says(loser);
  if (field === REST) return [{ field: 'text', value, origin: String(loser.origin), hlc: born }];
  const edit = lastEdit(fields[field]);
  const wasSeen = (editsOf(winner).fields[field]?.[edit.origin] ?? 0) >= edit.hlc;
  return wasSeen ? [] : [{ field, value, ...edit }];
}
