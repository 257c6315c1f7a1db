import { recordAudit } from '../../main/core/audit/record.ts';

/** Appends real, chained rows. `vary` gives the fields in which row `n`, from 1, differs; `actor` is one of them. */
export function fillLog(core, rows, vary = () => ({})) {
  core.store.write(() => {
    for (let n = 1; n <= rows; n++) {
      const { actor = { kind: 'operator' }, ...entry } = vary(n) ?? {};
      const usual = { agent: 'api', action: 'close-issue', targetType: 'issue', outcome: 'success' };
      recordAudit({ ...core, actor }, { ...usual, targetRef: String(n), ...entry });
    }
  });
}

/** Changes the store as someone with `sqlite3` would. */
export const tamper = (core, sql) => core.store.write((tx) => tx.run(sql));
