import { touchSession } from '../agents/sessions.ts';
import { identityChainSection, lessonSection } from '../memory/briefing.ts';
import { strongMatches } from '../memory/strong-matches.ts';
import { fitSections } from '../platform/briefing.ts';
import { mailSection } from '../team/briefing.ts';
import { openMailbox, waitingMail } from '../team/mail.ts';
import { isNudge, notePrompt } from '../watch/nudges.ts';
import { noteTurn } from '../watch/presence.ts';
import { type HookAnswer, inject } from './answer.ts';
import { newTasks } from './tasks.ts';
import { MARK, type Visit } from './visit.ts';

const MAX_MATCHES = 3;
const MATCH_LENGTH = 400;

/** A prompt brings the mail and, once each, the rest of the identity and the reflections it clearly matches. */
export function onPrompt(visit: Visit): HookAnswer | null {
  const { context, event, session, marks, reader } = visit;
  if (event.agentId) return null;
  const matches = lessonSection(context, {
    heading: '[Legion] From memory, on this prompt. If one helps, `legion boost --id <id>`:',
    lessons: (isNudge(event.prompt) ? [] : strongMatches(context, session.repo, event.prompt))
      .filter((note) => !marks.get(MARK.lesson + note.id))
      .slice(0, MAX_MATCHES),
    length: MATCH_LENGTH,
    onShown: (shown) => {
      for (const { id } of shown) marks.set(MARK.lesson + id, 1);
    },
  });

  return context.store.write(() => {
    touchSession(context, session, 'working');
    notePrompt(context, session.id, event.prompt);
    noteTurn(context, session.id, 'open');
    marks.set(MARK.continuations, 0);
    openMailbox(context, reader.persona);
    const identity = marks.add(MARK.identityChain) === 1 ? identityChainSection(context, session.repo) : [];
    const mail = mailSection(context, reader, waitingMail(context, reader.persona));
    return inject(event, fitSections([...identity, ...mail, ...newTasks(visit), ...matches]));
  });
}
