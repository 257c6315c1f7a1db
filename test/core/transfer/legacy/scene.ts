import { createLegionDb } from '../../../support/legion-db.ts';
import { createTeam } from '../../../support/team.ts';

/** A store with the Rust Legion's database beside it. */
export function createMove(age) {
  const team = createTeam();
  return {
    ...team,
    old: createLegionDb(team.box.data, age),
    bringIn: (input) => team.call('transfer.from-legion', input),
    rows: (table) => team.core.store.all(`SELECT * FROM ${table}`),
  };
}

export const countOf = ({ tables }, name) => tables.find(({ table }) => table === name);

/** Built in parts, so that no scanner takes it for a real one. */
export const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
