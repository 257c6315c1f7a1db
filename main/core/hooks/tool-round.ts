import { touchSession } from '../agents/sessions.ts';
import { noteEdits } from '../code/indexing/requests.ts';
import { fitSections } from '../platform/briefing.ts';
import { mailSection } from '../team/briefing.ts';
import { openMailbox, waitingMail } from '../team/mail.ts';
import { noteTurn } from '../watch/presence.ts';
import { type HookAnswer, inject } from './answer.ts';
import { auditCommits } from './commits.ts';
import { newTasks } from './tasks.ts';
import { MARK, type Visit } from './visit.ts';
import { filesWrittenBy, workOf } from './work.ts';

const LAST_MAIL_CHECK = 'last-mail-check';

/** After a round of tool calls: counts the work, notes edits and commits, and delivers mail mid-turn. */
export function onToolRound(visit: Visit): HookAnswer | null {
  const { context, event, session, marks, reader } = visit;
  noteEdits(context, filesWrittenBy(event.tools, event.cwd || session.cwd));
  auditCommits(visit);
  return context.store.write(() => {
    touchSession(context, session, 'working');
    if (!event.agentId) noteTurn(context, session.id, 'open');
    marks.add(MARK.work, workOf(event.tools));
    // Only the subagent would see it, and its parent never would.
    if (event.agentId || !isMailDue(visit)) return null;
    openMailbox(context, reader.persona);
    const mail = mailSection(context, reader, waitingMail(context, reader.persona));
    return inject(event, fitSections([...mail, ...newTasks(visit)]));
  });
}

/** Checking costs too little to need a pause, so there is one only when the user asks for it. */
function isMailDue({ context, marks }: Visit): boolean {
  const gapMs = Number(context.config.env.LEGION_DELIVERY_DRAIN_DEBOUNCE_SECONDS) * 1000;
  if (!(gapMs > 0)) return true;
  const now = context.clock().getTime();
  if (now - marks.get(LAST_MAIL_CHECK) < gapMs) return false;
  marks.set(LAST_MAIL_CHECK, now);
  return true;
}
