import { recordAudit } from '../audit/record.ts';
import type { Context } from '../operation/context.ts';
import { DAY, stamp } from '../platform/clock.ts';
import { git } from '../platform/git.ts';
import type { Environment } from '../platform/paths.ts';
import { subjectOf } from './message.ts';
import { branchAt } from './site.ts';

// A revert, a merge and their like commit by themselves, and `legion commit` has no form for them.
// So they run as typed, and HEAD's reflog says afterwards what they made.

/** A checkout's reflog as it stood before a command. */
export interface ReflogPlace {
  repo: string;
  checkout: string;
  entries: number;
}

/** A hook has only so long. */
const MAX_ENTRIES = 500;
/** A rebase counts once, at its end. A switch, a reset and a fast-forward make no commit. */
const MAKES_COMMIT =
  /^(?:(?:commit|revert|cherry-pick|am)\b[^:]*:(?! fast-forward$)|(?:merge|pull|rebase)\b.*(?:: Merge made by |\(finish\): returning ))/;

/** Zero where git keeps no reflog. */
export function reflogLength(env: Environment, checkout: string): number {
  return Number(git(env, checkout, 'rev-list', '--walk-reflogs', '--count', 'HEAD', '--'));
}

/** Audits the commits that were made since, apart from those that have their row. */
export function auditCommitsSince(context: Context, { repo, checkout, entries }: ReflogPlace): void {
  const { env } = context.config;
  const fresh = Math.min(reflogLength(env, checkout) - entries, MAX_ENTRIES);
  if (fresh <= 0) return;
  const asked = ['--walk-reflogs', '--no-show-signature', '--format=%H%x00%gs%x00%s', `-n${fresh}`];
  const made = (git(env, checkout, 'log', ...asked, 'HEAD', '--') ?? '')
    .split('\n')
    .map((line) => line.split('\0'))
    .filter(([, move = '']) => MAKES_COMMIT.test(move));
  const targetRef = branchAt(env, checkout) ?? 'HEAD';
  context.store.write(() => {
    for (const [sha = '', move = '', subject = ''] of made.reverse()) {
      if (isAudited(context, sha)) continue;
      const made_by = `git ${/^commit \((merge|cherry-pick)\)/.exec(move)?.[1] ?? /^[\w-]+/.exec(move)?.[0]}`;
      recordAudit(context, {
        ...{ agent: repo, action: 'commit', targetType: 'branch', targetRef, source: 'git' },
        outcome: 'success',
        details: { subject: subjectOf(subject), checkout, post_sha: sha, made_by },
      });
    }
  });
}

/** The same line may have run `legion commit` too. */
function isAudited({ store, clock }: Context, sha: string): boolean {
  const sql = `SELECT count(*) FROM audit_log
    WHERE action = 'commit' COLLATE NOCASE AND created_at >= @since AND details ->> 'post_sha' = @sha`;
  return store.number(sql, { sha, since: stamp(clock(), -DAY) }) > 0;
}
