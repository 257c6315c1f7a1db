import { addressOf, isSameName } from '../../agents/names.ts';
import { rescopeReflections } from '../../memory/search-index.ts';
import type { Core } from '../../operation/context.ts';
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
    for (const table of new Set(['reflections', ...Object.keys(counts)])) tx.changed(table, '*');
    return counts;
  });
}
