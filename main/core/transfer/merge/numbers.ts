import { PR_WRITE } from '../../quality/standing.ts';
import { nextNumber } from '../../sources/local-rows.ts';
import type { Row, TableName } from '../format/tables.ts';
import { findRow, type Merging } from './rows.ts';

const IS_TAKEN = ['issues', 'pulls']
  .map((table) => `SELECT 1 FROM ${table} WHERE repo = @repo AND number = @number`)
  .join(' UNION ');

/** The number of a local issue or pull request is a label. One that is taken here is changed, and so is each mention of it in a field. */
export class IssueNumbers {
  readonly #last: ReadonlyMap<string, number>;
  /** The number here, by the issue's key and by its `repo#number` in the file. */
  readonly #moved = new Map<unknown, number>();

  /** `last` has the file's highest numbers, so that a new one does not displace an issue further down. */
  constructor(last: ReadonlyMap<string, number>) {
    this.#last = last;
  }

  /** The row with the number that it has, or gets, in this store. */
  place(merging: Merging, table: 'issues' | 'pulls', issue: Row): Row {
    const { store } = merging.context;
    const repo = String(issue.repo).toLowerCase();
    const ours = findRow(merging, table, issue);
    let number = Number(issue.number);
    if (ours && String(ours.repo).toLowerCase() === repo) number = Number(ours.number);
    else if (merging.isDeleted(table, issue.id) || Number(ours?.hlc) >= Number(issue.hlc)) return issue;
    else if (store.number(IS_TAKEN, issue)) {
      number = Math.max(nextNumber(merging.context, String(issue.repo)), (this.#last.get(repo) ?? 0) + 1);
      merging.clash(
        `${issue.repo}#${issue.number} is another issue here, so the imported one is #${number}.`,
      );
    }
    if (number !== issue.number)
      this.#moved.set(`local:${issue.id}`, number).set(`${repo}#${issue.number}`, number);
    return { ...issue, number };
  }

  /** A row of a later table, with the numbers that its issues have here. */
  follow(table: TableName, row: Row): Row {
    if (this.#moved.size === 0) return row;
    if (table === 'deferrals') {
      const number = this.#moved.get(`${String(row.repo).toLowerCase()}#${row.work_item_id}`);
      return number ? { ...row, work_item_id: String(number) } : row;
    }
    return renumbered(table, row, (key) => this.#moved.get(key));
  }
}

/** A row that names issues by key and by number, with the number that `numberOf` gives for each key. */
export function renumbered(table: TableName, row: Row, numberOf: (key: string) => number | undefined): Row {
  if (table === 'deferrals') {
    const number = row.issue_id && numberOf(`local:${row.issue_id}`);
    return number ? { ...row, work_item_id: String(number) } : row;
  }
  if (table === 'tasks') {
    const after = (JSON.parse(String(row.after)) as { key?: string; number?: number }[]).map((one) => {
      const number = one.key && numberOf(one.key);
      return number ? { ...one, number } : one;
    });
    return { ...row, after: JSON.stringify(after) };
  }
  if (table !== 'gates' && table !== 'approvals') return row;
  const details = JSON.parse(String(row.details)) as { url?: string; issue_key?: string };
  // A write check is on a commit, and has its issue among its details.
  const key = row.subject ?? (row.skill === PR_WRITE && details.issue_key);
  const number = key && numberOf(String(key));
  if (!number) return row;
  const ending = (text: unknown) => String(text).replace(/\d+$/, String(number));
  if (table === 'approvals')
    return { ...row, details: JSON.stringify({ ...details, number, url: ending(details.url) }) };
  return { ...row, skill: ending(row.skill), details: JSON.stringify({ ...details, issue: number }) };
}
