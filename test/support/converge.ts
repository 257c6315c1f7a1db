import { Writable } from 'node:stream';
import { ABOUT } from '../../main/core/cluster/rows/deletions.ts';
import { TRAVELLING, travellingPart } from '../../main/core/cluster/rows/parcel.ts';
import { editsOf, FIELDS, lastEdit } from '../../main/core/store/edits.ts';
import { exportStore } from '../../main/core/transfer/export.ts';
import { keyOf } from '../../main/core/transfer/format/tables.ts';
import { SAYS } from '../../main/core/transfer/merge/rules.ts';
import { WRITES } from './random-writes.ts';

/** Of these, only some rows travel. */
const THINNED = ['usage_samples'];
const COMPARED = TRAVELLING.filter((table) => !THINNED.includes(table));
const WITH_ORIGIN = COMPARED.filter((table) => !['repos', 'wake_marks', 'wake_attempts'].includes(table));

/** Numbers from 0 up to 1 that depend only on the seed. */
export function seeded(seed) {
  let state = (seed * 2_654_435_761) % 2 ** 32;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

/**
 * Gives the function that makes one random write on `core`. That gives `{ name, rows }`, with the table and id
 * of each row that it added, or null when the product refused. `without` names kinds of write to leave out.
 */
export function randomWriter(core, seed, { without = [] } = {}) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const names = Object.entries(WRITES).flatMap(([name, [weight]]) =>
    without.includes(name) ? [] : Array(weight).fill(name),
  );
  let count = 0;
  const dice = { pick, text: (start) => `${start} w${seed}x${++count}` };
  return async (name = pick(names)) => {
    const before = core.store.get('SELECT id AS origin, hlc FROM origin');
    if (!(await WRITES[name][1](core, dice))) return null;
    const added = WITH_ORIGIN.map(
      (table) =>
        `SELECT '${table}' AS "table", id, json_array(${ABOUT[table]?.join() ?? ''}) AS about FROM ${table} WHERE origin = @origin AND hlc > @hlc`,
    );
    return { name, rows: core.store.all(added.join(' UNION ALL '), before) };
  };
}

/** The acknowledged rows that a store lacks, though neither they nor what they are about were deleted. */
export function lostWrites({ store }, acknowledged) {
  const rows = acknowledged.flatMap((write) => write?.rows.map((row) => ({ ...row, by: write.name })) ?? []);
  const deleted = new Set(store.column('SELECT key FROM deletions'));
  return rows.filter(
    ({ table, id, about }) =>
      ![id, ...JSON.parse(about)].some((one) => deleted.has(one)) &&
      !store.number(`SELECT 1 FROM ${table} WHERE id = @id`, { id }),
  );
}

/** Collects each edit of a field that a reader could miss. */
export function noteEdits(store, edits) {
  for (const table of Object.keys(FIELDS)) {
    for (const row of store.all(`SELECT * FROM ${table} WHERE edits NOT NULL`)) {
      for (const [field, seen] of Object.entries(editsOf(row).fields)) {
        const edit = { table, key: row.id, field, seen, ...lastEdit(seen), says: SAYS[table][field]?.(row) };
        const name = [row.id, field, edit.origin, edit.hlc].join();
        if (edit.says && !edits.has(name)) edits.set(name, edit);
      }
    }
  }
}

/** The edits whose value no later editor saw, and that is neither in its row nor among the conflicts. */
export function vanished(store, edits) {
  const isAccountedFor = ({ table, key, field, origin, hlc, says }, rivals) => {
    const row = store.get(`SELECT * FROM ${table} WHERE id = @key`, { key });
    return (
      !row ||
      SAYS[table][field](row) === says ||
      rivals.some((later) => later.hlc > hlc && later.seen[origin] >= hlc) ||
      store.number('SELECT 1 FROM conflicts WHERE key = @key AND lost = @says', { key, says })
    );
  };
  return [...Map.groupBy(edits, ({ key, field }) => key + field).values()].flatMap((rivals) =>
    rivals.filter((edit) => !rivals.some((same) => same.says === edit.says && isAccountedFor(same, rivals))),
  );
}

/** What travels in a store's export, by `<table> <key>`. Two stores have converged when these are equal. */
async function travellingRows(core) {
  let text = '';
  const stream = new Writable({
    write(chunk, _, done) {
      text += chunk;
      done();
    },
    decodeStrings: false,
  });
  await exportStore(core, {}, stream);
  const lines = text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  return Object.fromEntries(
    lines
      .filter(({ table }) => COMPARED.includes(table))
      .map(({ table, ...row }) => [`${table} ${keyOf(table, row)}`, travellingPart(table, row)]),
  );
}

/** The rows in which two stores' exports differ, each with both versions. Empty when they have converged. */
export async function differences(one, other) {
  const [ours, theirs] = [await travellingRows(one), await travellingRows(other)];
  return [...new Set([...Object.keys(ours), ...Object.keys(theirs)])]
    .filter((key) => JSON.stringify(ours[key]) !== JSON.stringify(theirs[key]))
    .map((key) => ({ key, one: ours[key], other: theirs[key] }));
}
