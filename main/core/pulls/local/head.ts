// In a cluster a pull request's row reaches every machine, and its commits only those that fetch them.

import { commitAt, short } from '../../git/site.ts';
import type { Core } from '../../operation/context.ts';
import { LegionError } from '../../platform/errors.ts';
import { editsOf, lastEdit } from '../../store/edits.ts';
import { isShared } from '../../store/outbox.ts';
import type { Clone } from './clone.ts';
import type { PullRow } from './rows.ts';

const has = ({ env, home }: Clone, ref: string) => commitAt(env, home, ref) !== null;

/** The tip of its branch here, unless that is a stale copy of what another machine has moved on. */
export function headIn({ store }: Core, clone: Clone, row: PullRow): string {
  const tip = clone.tip(row.head) ?? row.head_sha;
  if (tip === row.head_sha || !isShared(store)) return tip;
  const setter = lastEdit(editsOf({ edits: row.edits }).fields.head).origin || row.origin;
  if (store.number('SELECT id = @setter FROM origin', { setter }) || clone.contains(tip, row.head_sha))
    return tip;
  const wasRewrittenHere =
    has(clone, row.head_sha) && tip === commitAt(clone.env, clone.home, `refs/remotes/origin/${row.head}`);
  return wasRewrittenHere ? tip : row.head_sha;
}

export function requireHead(clone: Clone, branch: string, sha: string): void {
  if (has(clone, sha)) return;
  throw new LegionError(
    'Refused',
    `${clone.home} does not have ${short(sha)}, the head of ${branch}. Push it from the machine that has it, and run \`git fetch\` here.`,
  );
}
