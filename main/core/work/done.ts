import { addressOf } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import { actAs } from '../agents/repos.ts';
import { showCriteria } from '../gates/verify.ts';
import { draftOf } from '../memory/draft.ts';
import type { Context } from '../operation/context.ts';
import { DAY, HOUR, stamp } from '../platform/clock.ts';
import { LegionError } from '../platform/errors.ts';
import { BY_PERSONA, personaParams, selectPosts } from '../team/post.ts';
import { publish } from '../team/publish.ts';
import { type Closed, closeIssue } from './close.ts';
import type { DoneInput } from './schemas.ts';
import { tell } from './tell.ts';

export interface Done {
  closed: Closed | null;
  /** The post that announced it. */
  id: string;
  /** The agents that had said they were waiting. */
  told: string[];
}

const WAITING = /\b(?:blocked|waiting)\s+on\s+[@`*]*([\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*)/giu;

/** Closes the issue through its gate, and only then announces the work. */
export async function done(context: Context, { text, number, ...closing }: DoneInput): Promise<Done> {
  const repo = actAs(context, closing.repo);
  if (number === undefined && (closing.comment || closing.force || closing['force-reason']))
    throw new LegionError('Usage', '--comment and --force are for closing an issue. Name it with --number.');
  const what = draftOf(context, { text }).text;
  const announcement = draftOf(context, { text: `${repo} completed: ${what}` });
  const closed = number === undefined ? null : await closeIssue(context, { ...closing, repo, number });
  if (closed && !closed.changed) await refuseIfHeld(context, closed);

  return context.store.write(() => {
    const earlier = closed?.changed
      ? undefined
      : announced(context, repo, announcement.text, closed ? DAY : HOUR);
    // After a repeat, only those who have begun to wait since are owed the news.
    const told = waitingOn(context, repo, earlier?.created_at ?? stamp(context.clock(), -DAY));
    if (earlier && told.length === 0) {
      context.notice('The team was told this already, so nothing was posted. `legion post` says it again.');
      return { closed, id: earlier.id, told };
    }
    const id = publish(context, announcement, { repo });
    for (const to of told) tell(context, { from: repo, to, verb: 'announce', note: announcement.text });
    return { closed, id, told };
  });
}

/** An issue that was closed already has not been through its gate just now. */
async function refuseIfHeld(context: Context, { repo, number }: Closed): Promise<void> {
  const { state, explanation } = await showCriteria(context, { repo, number });
  if (state === 'routed' || state === 'rejected')
    throw new LegionError('GateRefused', `#${number} is closed, but not done. ${explanation}`);
}

/** The latest post in which the repo said these very words. */
function announced(context: Context, repo: string, text: string, withinMs: number) {
  const clauses = 'WHERE r.created_at >= @since AND r.repo = @repo AND r.text = @text ORDER BY +p.seq DESC';
  return selectPosts(context, clauses, { repo, text, since: stamp(context.clock(), -withinMs) })[0];
}

function waitingOn(context: Context, repo: string, since: string): string[] {
  const persona = personaOf(context, repo);
  const posts = selectPosts(
    context,
    `WHERE r.created_at >= @since AND r.archived_at IS NULL AND NOT ${BY_PERSONA}`,
    { ...personaParams(persona), since },
  );
  const names = [addressOf(repo), persona.agent];
  const waiting = posts.filter(({ text }) =>
    [...text.matchAll(WAITING)].some(([, name = '']) => names.includes(addressOf(name))),
  );
  return [...new Set(waiting.map((post) => personaOf(context, post.repo).agent))];
}
