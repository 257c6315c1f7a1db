import { addressOf, isSameName } from '../../agents/names.ts';
import { rescopeReflections } from '../../memory/search-index.ts';
import type { Core } from '../../operation/context.ts';
import { EVERY_ROW, NO_ROW } from '../../store/outbox.ts';
import type { SqlValue } from '../../store/store.ts';
import { mergeBudgets } from '../../usage/budget.ts';
import { type Form, NAME_COLUMNS } from './columns.ts';
import { EMBEDDED } from './embedded.ts';
import { moveMail } from './mail.ts';
import type { Plan } from './plan.ts';

const ACTOR = 'agent:';

/** What a stored value becomes. */
function renamed(form: Form, value: string, { from, to, agent }: Plan): string {
  if (form === 'agent') return value === from.persona.agent || value === to.persona.agent ? agent : value;
  if (form === 'actor')
    return value.startsWith(ACTOR) && isSameName(value.slice(ACTOR.length), from.name)
      ? ACTOR + to.name
      : value;
  if (!isSameName(value, from.name)) return value;
  return form === 'address' ? addressOf(to.name) : to.name;
}

/** A row as `renameRows` would leave it. */
export function renamedRow(
  table: string,
  row: Record<string, SqlValue>,
  plan: Plan,
): Record<string, SqlValue> {
  const changed = { ...row };
  for (const [column, form] of Object.entries(NAME_COLUMNS[table] ?? {}))
    if (typeof row[column] === 'string') changed[column] = renamed(form, row[column], plan);
  for (const [holder, column, rewrite] of EMBEDDED)
    if (holder === table) changed[column] = rewrite(String(row[column]), plan.from.name, plan.to.name);
  return changed;
}

/**
 * Renames in every table, and gives the number of values changed in each. No row's clock moves: gates,
 * claims and approvals are ordered by it, and the latest counts.
 */
export function renameRows(core: Core, plan: Plan): Record<string, number> {
  const { store } = core;
  const [from, to] = [plan.from.name, plan.to.name];
  return store.write((tx) => {
    const counts: Record<string, number> = {};
    const count = (table: string, changes: number) => {
      if (changes > 0) counts[table] = (counts[table] ?? 0) + changes;
    };
    count('mailboxes', moveMail(core, plan));
    if (plan.merges) count('autonomy_budget', mergeBudgets(core, from, to));
    rescopeReflections(core, from, to);
    // These copies hold names, and are read again when they are next wanted.
    tx.run("DELETE FROM seen_pulls WHERE key LIKE 'local:%'");
    // Of two marks on one signal, the later stays, as it would in a merge.
    tx.run(
      `DELETE FROM wake_marks AS own WHERE agent = @agent AND EXISTS
         (SELECT 1 FROM wake_marks WHERE agent = @old AND signal_id = own.signal_id AND hlc > coalesce(own.hlc, 0))`,
      { agent: plan.agent, old: plan.from.persona.agent },
    );

    for (const [table, columns] of Object.entries(NAME_COLUMNS)) {
      for (const [column, form] of Object.entries(columns)) {
        const held = `SELECT DISTINCT ${column} COLLATE BINARY FROM ${table} WHERE ${column} IS NOT NULL`;
        for (const old of store.column<string>(held)) {
          const value = renamed(form, old, plan);
          if (value === old) continue;
          const where = `WHERE ${column} = @old COLLATE BINARY`;
          // Where the name is part of a key and both sides have the row, the target's stays.
          const moved = tx.run(`UPDATE OR IGNORE ${table} SET ${column} = @value ${where}`, { old, value });
          count(table, moved.changes + tx.run(`DELETE FROM ${table} ${where}`, { old }).changes);
        }
      }
    }
    for (const [table, column, rewrite] of EMBEDDED) {
      for (const row of store.all<{ seq: number; old: string }>(
        `SELECT seq, ${column} AS old FROM ${table}`,
      )) {
        const value = rewrite(row.old, from, to);
        if (value !== row.old)
          count(
            table,
            tx.run(`UPDATE ${table} SET ${column} = @value WHERE seq = @seq`, { ...row, value }).changes,
          );
      }
    }
    for (const table of new Set(['reflections', ...Object.keys(counts)])) tx.changed(table, NO_ROW);
    // A name is part of their keys, so the change log has lost track of those that wait to be sent.
    for (const table of ['repos', 'wake_marks']) if (counts[table]) tx.changed(table, EVERY_ROW);
    return counts;
  });
}
