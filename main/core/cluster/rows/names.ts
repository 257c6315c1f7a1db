import { isDeepStrictEqual } from 'node:util';
import { storedName } from '../../agents/checkouts.ts';
import type { Core } from '../../operation/context.ts';
import { isObject } from '../../platform/jsonl.ts';
import { timeAt } from '../../store/facts.ts';
import type { Row } from '../../transfer/format/tables.ts';
import { commonId } from '../../transfer/merge/conflicts.ts';
import { aliasPlans, followRenames } from '../../upkeep/rename/follow.ts';
import type { Plan } from '../../upkeep/rename/plan.ts';
import { renamedRow } from '../../upkeep/rename/rows.ts';
import { settleNumbers } from './numbers.ts';
import type { Parcel } from './parcel.ts';
import type { Incoming } from './unpack.ts';

type Named = Pick<Incoming, 'row' | 'post' | 'current'> & { table: string };

/** With the names that repos and agents have now, whatever they were called where it was written. */
export function withPresentNames<One extends Named>(plans: readonly Plan[], one: One): One {
  if (plans.length === 0) return one;
  const renamed = (table: string, row: Row) => plans.reduce((so, plan) => renamedRow(table, so, plan), row);
  return {
    ...one,
    row: renamed(one.table, one.row),
    ...(one.post && { post: renamed('posts', one.post) }),
    ...(one.current && { current: renamed('document_revisions', one.current) }),
  };
}

/** An agent that was running during a rename may still write under its old name. Gives whether one had. */
export function catchUpNames(core: Core, parcels: readonly Parcel[]): boolean {
  const plans = aliasPlans(core);
  const isStale = ({ table, body }: Parcel) => {
    if (!isObject(body)) return false;
    const { post, ...row } = body;
    const one = { table, row: row as Row, post: post as Row | undefined };
    return !isDeepStrictEqual(withPresentNames(plans, one), one);
  };
  if (plans.length === 0 || !parcels.some(isStale)) return false;
  // What is wrong with watch.toml was reported when the rename arrived.
  followRenames(core, () => {});
  settleNumbers(core);
  return true;
}

/**
 * The rename that makes one of a repo that two machines first spelt differently, such as API and api.
 * Every machine writes the same one, and its clock is below that of any rename by a person.
 */
export function respelling(core: Core, { name }: Row): Row | undefined {
  const ours = storedName(core, String(name));
  if (ours === undefined || ours === name) return undefined;
  const [old_name = '', new_name = ''] = [ours, String(name)].sort();
  return { id: commonId(old_name, new_name), origin: '', hlc: 0, created_at: timeAt(0), old_name, new_name };
}
