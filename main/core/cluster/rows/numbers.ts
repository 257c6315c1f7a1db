import type { Core } from '../../operation/context.ts';
import { PR_WRITE } from '../../quality/standing.ts';
import { nextNumber } from '../../sources/local-rows.ts';
import { updateFact } from '../../store/facts.ts';
import { NO_ROW } from '../../store/outbox.ts';
import type { Store } from '../../store/store.ts';
import type { Row, TableName } from '../../transfer/format/tables.ts';
import { renumbered } from '../../transfer/merge/numbers.ts';
import { updateRow } from '../../transfer/merge/rows.ts';
import { announceMoves, commentOnMove } from './moves.ts';

// Machines that are apart give out the same numbers. The earliest id keeps one, and the others move to the end.
// Several machines may move the same issue, and then the highest number counts, so all come to rest.

const KEYS = '(SELECT value FROM json_each(@keys))';

/** The SQL test for the rows that give the number of an issue among `@keys`. */
const MENTIONS: Partial<Record<TableName, string>> = {
  gates: `subject IN ${KEYS} OR skill = '${PR_WRITE}' AND details ->> 'issue_key' IN ${KEYS}`,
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

/**
 * Ends every collision, and has each mention follow its issue. `arrived` has the issues and pull requests
 * that a merge has changed, each with the number that it had here before, or came with.
 */
export function settleNumbers(core: Core, arrived: ReadonlyMap<string, number> = new Map()): void {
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
      commentOnMove(core, id, number);
    }
    const before = new Map([...rivals.map(({ id, number }) => [id, number] as const), ...arrived]);
    if (before.size === 0) return;
    announceMoves(core, before);
    const keys = JSON.stringify([...before.keys()].map((id) => `local:${id}`));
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
