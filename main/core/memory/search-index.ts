import type { Core } from '../operation/context.ts';
import { splitList } from '../platform/text.ts';
import { NO_ROW } from '../store/outbox.ts';
import type { Transaction } from '../store/store.ts';
import type { Reflection, Row } from './reflection.ts';
import { noteTerms } from './terms.ts';

// A row of the index has the reflection's `seq` as its rowid, its terms, and its scope: tokens that
// stand for its repo and its tier. Filtering on those inside FTS5 is several times faster than a join.
// Scope tokens start with `#`, which no term does, so a query needs no column filter.

export const ARCHIVED_TOKEN = '#archived';

/** Ends in a digit, which keeps the stemmer off it. */
export function repoToken(repo: string): string {
  return `#${Buffer.from(repo.toLowerCase()).toString('hex')}0`;
}

type Indexed = Pick<Reflection, 'seq' | 'repo' | 'text' | 'tags' | 'archived_at'>;

/** What a reflection is found by. Bulk work gets this ready before it takes the write lock. */
export function indexedTerms({ text, tags }: Pick<Indexed, 'text' | 'tags'>): string {
  return noteTerms([text, ...tags].join('\n')).join(' ');
}

/** Call it in the transaction that writes the reflection, so that the index cannot drift. */
export function indexReflection(tx: Transaction, note: Indexed, terms = indexedTerms(note)): void {
  const { seq, repo, archived_at } = note;
  tx.run('INSERT OR REPLACE INTO reflection_index (rowid, terms, scope) VALUES (@seq, @terms, @scope)', {
    seq,
    terms,
    scope: archived_at ? `${repoToken(repo)} ${ARCHIVED_TOKEN}` : repoToken(repo),
  });
}

/** Erasing in place rewrites a page for each term. Past this length, rewriting the whole index is quicker. */
const ERASE_IN_PLACE = 200_000;

/** Takes a reflection out of the index, and leaves none of its terms in the file. */
export function unindexReflection(tx: Transaction, { seq, text }: Pick<Reflection, 'seq' | 'text'>): void {
  const inPlace = text.length <= ERASE_IN_PLACE;
  if (!inPlace) setSecureDelete(tx, 0);
  tx.run('DELETE FROM reflection_index WHERE rowid = @seq', { seq });
  if (inPlace) return;
  // Not `optimize`, which can keep the deleted terms as tombstones.
  tx.run("INSERT INTO reflection_index (reflection_index) VALUES ('rebuild')");
  setSecureDelete(tx, 1);
}

/** Files a repo's reflections under another's token. Call it before their rows are renamed. */
export function rescopeReflections({ store }: Core, from: string, to: string): void {
  const params = { from, old: repoToken(from), token: repoToken(to) };
  if (params.old === params.token) return;
  store.write((tx) => {
    const length = store.number('SELECT total(length(text)) FROM reflections WHERE repo = @from', params);
    const inPlace = length <= ERASE_IN_PLACE;
    if (!inPlace) setSecureDelete(tx, 0);
    tx.run(
      `UPDATE reflection_index SET scope = replace(scope, @old, @token)
       WHERE rowid IN (SELECT seq FROM reflections WHERE repo = @from)`,
      params,
    );
    if (inPlace) return;
    // Otherwise the old entries would stay in the file, out of reach of a later `forget`.
    tx.run("INSERT INTO reflection_index (reflection_index) VALUES ('rebuild')");
    setSecureDelete(tx, 1);
  });
}

function setSecureDelete(tx: Transaction, value: 0 | 1): void {
  tx.run(`INSERT INTO reflection_index (reflection_index, rank) VALUES ('secure-delete', ${value})`);
}

const BATCH = 2000;

/** Rebuilds the index from the reflections, in batches, so that other writers get their turn. */
export function reindexReflections({ store }: Core): number {
  // Starting from a new table also mends an index too damaged to delete from.
  store.write((tx) => {
    const [definition = ''] = store.column<string>(
      "SELECT sql FROM sqlite_schema WHERE name = 'reflection_index'",
    );
    tx.run('DROP TABLE reflection_index');
    tx.run(definition);
    setSecureDelete(tx, 1);
  });
  let reflections = 0;
  for (let after: number | undefined = 0; after !== undefined; ) {
    const from: number = after;
    after = store.write((tx) => {
      const sql = `SELECT * FROM reflections WHERE seq > @from ORDER BY seq LIMIT ${BATCH}`;
      const rows = store.all<Row<Reflection>>(sql, { from });
      for (const row of rows) indexReflection(tx, { ...row, tags: splitList(row.tags) });
      reflections += rows.length;
      return rows.at(-1)?.seq;
    });
  }
  store.write((tx) => {
    tx.run("INSERT INTO reflection_index (reflection_index) VALUES ('optimize')");
    tx.changed('reflections', NO_ROW);
  });
  return reflections;
}

/** How many reflections the index lacks, or has too many. Not zero only after an interrupted `reindex` or an edit by hand. */
export function indexDrift({ store }: Core): number {
  return store.number(
    'SELECT abs((SELECT count(*) FROM reflections) - (SELECT count(*) FROM reflection_index_docsize))',
  );
}
