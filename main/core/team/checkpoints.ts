import { knownRepos } from '../agents/personas.ts';
import { resolveRepo, type Written, writeToEach } from '../agents/repos.ts';
import { draftOf } from '../memory/draft.ts';
import { callersBranch, insertReflection } from '../memory/insert.ts';
import { CHECKPOINT, type Reflection, selectReflections } from '../memory/reflection.ts';
import type { Context, Core } from '../operation/context.ts';
import { publish } from './publish.ts';
import type { CheckpointInput, RepoInput } from './schemas.ts';

const PREFIX = '[CHECKPOINT]';

/** A checkpoint that an agent writes is also a post, so that the team can read where it stands. */
export function checkpoint(context: Context, input: CheckpointInput): Written {
  const given = draftOf(context, { ...input, domain: CHECKPOINT, tags: 'manual,session' });
  const draft = given.text.startsWith(PREFIX) ? given : { ...given, text: `${PREFIX} ${given.text}` };
  const branch = callersBranch(context);
  return writeToEach(context, input.repo, (repo) => publish(context, draft, { repo, branch }));
}

/** One that a hook leaves is private: nobody chose its words for the team. */
export function leaveCheckpoint(
  context: Context,
  repo: string,
  note: { text: string; tags: string },
): { seq: number } {
  const draft = draftOf(context, { ...note, domain: CHECKPOINT });
  return insertReflection(context, draft, { repo, audience: 'self', branch: callersBranch(context) });
}

/**
 * The checkpoint to resume from: this branch's, else any, and a subagent's only for want of another.
 * It goes by the logical clock, because the last may have been written on a machine whose own is behind.
 */
export function lastCheckpoint(core: Core, repo: string, branch: string | null): Reflection | null {
  const newest = (test: string) =>
    selectReflections(
      core,
      `WHERE r.domain = '${CHECKPOINT}' AND r.repo = @repo AND r.archived_at IS NULL AND ${test}
       ORDER BY coalesce(r.edits ->> 'born', r.hlc) DESC, r.created_at DESC, r.seq DESC LIMIT 1`,
      { repo, branch },
    )[0];
  const own = "instr(',' || r.tags || ',', ',subagent,') = 0";
  return (
    newest(`+r.branch = @branch AND ${own}`) ??
    newest('+r.branch = @branch') ??
    newest(own) ??
    newest('true') ??
    null
  );
}

export function showCheckpoint(context: Context, input: RepoInput): Reflection | null {
  return lastCheckpoint(context, resolveRepo(context, input.repo), callersBranch(context));
}

/** Every repo's last checkpoint, newest first. */
export function listCheckpoints(core: Core): Reflection[] {
  return knownRepos(core)
    .flatMap((repo) => lastCheckpoint(core, repo, null) ?? [])
    .sort((a, b) => b.seq - a.seq);
}
