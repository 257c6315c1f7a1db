import { WATCH } from '../../agents/names.ts';
import type { Core } from '../../operation/context.ts';
import { nextNumber } from '../../sources/local-rows.ts';
import { insertFact, tick, updateFact } from '../../store/facts.ts';
import { NO_ROW } from '../../store/outbox.ts';
import type { Store } from '../../store/store.ts';
import type { Row, TableName } from '../../transfer/format/tables.ts';
import { commonId } from '../../transfer/merge/conflicts.ts';
import { renumbered } from '../../transfer/merge/numbers.ts';
import { updateRow } from '../../transfer/merge/rows.ts';

// Machines that are apart give out the same numbers. The earliest id keeps one, and the others move to the end.
// Several machines may move the same issue, and then the highest number counts, so all come to rest.

const KEYS = '(SELECT value FROM json_each(@keys))';

/** The SQL test for the rows that give the number of an issue among `@keys`. */
const MENTIONS: Partial<Record<TableName, string>> = {
  gates: `subject IN ${KEYS}`,
  approvals: `subject IN ${KEYS}`,
  deferrals: `'local:' || issue_id IN ${KEYS}`,
  tasks: `after != '[]' AND EXISTS (SELECT 1 FROM json_each(after) one WHERE one.value ->> 'key' IN ${KEYS})`,
};

/** With the numbers that its issues have here. */
export function withPresentNumbers(store: Store, table: TableName, row: Row): Row {
  if (!MENTIONS[table]) return row;
  const sql = "SELECT number FROM issues WHERE id = substr(@key, 7) AND @key LIKE 'local:%'";
  return renumbered(table, row, (key) => store.column<number>(sql, { key })[0]);
}

/** Ends every collision, and has each mention follow those that moved, and the issues in `arrived`. */
export function settleNumbers(core: Core, arrived: readonly string[] = []): void {
  const { store } = core;
  store.write((tx) => {
    const rivals = store.all<{ kind: 'issues' | 'pulls'; id: string; repo: string; number: number }>(
      `WITH numbered AS (SELECT 'issues' AS kind, id, repo, number FROM issues
         UNION ALL SELECT 'pulls', id, repo, number FROM pulls)
       SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY lower(repo), number ORDER BY id) AS place FROM numbered)
       WHERE place > 1 ORDER BY number, id`,
    );
    for (const { kind, id, repo, number } of rivals) {
      updateFact(core, kind, id, { number: nextNumber(core, repo) });
      tellOfMove(core, id, number);
    }
    const keys = JSON.stringify([...arrived, ...rivals.map(({ id }) => id)].map((id) => `local:${id}`));
    for (const [table, test] of Object.entries(MENTIONS) as [TableName, string][]) {
      const rows = store.all<Row>(`SELECT * FROM ${table} WHERE ${test}`, { keys });
      const changed = rows.filter((row) =>
        updateRow({ tx }, table, withPresentNumbers(store, table, row), row),
      );
      if (changed.length > 0) tx.changed(table, NO_ROW);
    }
    // This machine's own notes of a pull request, which go by its number.
    tx.run(`DELETE FROM seen_pulls WHERE key IN ${KEYS}`, { keys });
    tx.run(
      `UPDATE awaited_merges SET number = (SELECT number FROM pulls WHERE 'local:' || id = key) WHERE key IN ${KEYS}`,
      { keys },
    );
  });
}

/** Without the new number, which another machine may yet raise, so that each writes the same comment. */
function tellOfMove(core: Core, issue_id: string, number: number): void {
  const id = commonId(issue_id, number);
  if (core.store.number('SELECT 1 FROM issue_comments WHERE id = @id', { id })) return;
  const body = `This had the number ${number}, which another machine gave out too, so it was renumbered. An earlier mention of that number may mean this one.`;
  insertFact(core, 'issue_comments', { issue_id, author: WATCH, body }, { ...tick(core), id });
}
