import { OPERATOR } from '../agents/names.ts';
import { resolveRepo } from '../agents/repos.ts';
import type { Attempt } from '../audit/refusal.ts';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { openSource } from '../sources/open.ts';
import type { WorkSource } from '../sources/source.ts';

/** A repo, and the source that has its issues. */
export interface Place {
  repo: string;
  source: WorkSource;
}

export async function placeOf(context: Context, named: string | undefined): Promise<Place> {
  const repo = resolveRepo(context, named);
  if (repo === OPERATOR)
    throw new LegionError('Usage', '`operator` is a person and has no issues. Name a repo with --repo.');
  return { repo, source: await openSource(context, repo) };
}

/** How the audit log names an action on an issue. */
export function attemptOn({ repo, source }: Place, action: string, number: number | 'new'): Attempt {
  return { agent: repo, action, targetType: 'issue', targetRef: String(number), source: source.kind };
}
