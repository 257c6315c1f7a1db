import { archive } from '../memory/curate.ts';
import { newestSeq, selectReflections } from '../memory/reflection.ts';
import { lastAssistantMessage } from '../memory/transcript.ts';
import { type Section, wholeSection } from '../platform/briefing.ts';
import { ifExists } from '../platform/files.ts';
import { git } from '../platform/git.ts';
import { maskSecrets } from '../platform/secrets.ts';
import { cut, cutStart } from '../platform/text.ts';
import { leaveCheckpoint } from '../team/checkpoints.ts';
import { MARK, type Visit } from './visit.ts';

const PREFIX = '[COMPACT CHECKPOINT] ';
const TAIL_LENGTH = 2000;
const SUMMARY_LENGTH = 20_000;

/** Saves the agent's last words in case compaction never finishes. It never holds compaction up. */
export function onPreCompact(visit: Visit): null {
  const tail = lastWords(visit);
  if (tail) save(visit, tail, 'auto,precompact');
  return null;
}

/** The summary says more than the last words did, so its checkpoint takes the place of theirs. */
export function onPostCompact(visit: Visit): null {
  const { context, event } = visit;
  // Masked before it is cut, as the last words are.
  const summary = maskSecrets(event.summary)
    .text.split('</analysis>')
    .at(-1)
    ?.replace(/<\/?summary>/g, '')
    .trim();
  if (!summary) return null;
  const earlier = latest(visit);
  if (earlier?.tags.includes('precompact')) {
    const words = earlier.text.slice(PREFIX.length);
    save(
      visit,
      `${cut(summary, SUMMARY_LENGTH)}\n\nLast message before compaction: ${words}`,
      'auto,compact',
    );
    archive(context, earlier);
  } else {
    save(visit, cut(summary, SUMMARY_LENGTH), 'auto,compact');
  }
  return null;
}

/** Masked before it is cut, since the end of a token no longer looks like one. */
function lastWords({ event }: Visit): string {
  const message = event.transcript && ifExists(() => lastAssistantMessage(event.transcript));
  return message ? cutStart(maskSecrets(message).text, TAIL_LENGTH) : '';
}

function latest({ context, marks }: Visit) {
  return selectReflections(context, 'WHERE r.seq = @seq', { seq: marks.get(MARK.compactCheckpoint) })[0];
}

function save(visit: Visit, words: string, tags: string): void {
  const text = PREFIX + words;
  // The same event, delivered again.
  if (latest(visit)?.text.startsWith(text)) return;
  visit.marks.set(
    MARK.compactCheckpoint,
    leaveCheckpoint(visit.context, visit.session.repo, { text, tags }).seq,
  );
}

/** The model has lost what it was shown, and what it does next deserves a reflection of its own. */
export function resetAfterCompaction({ context, marks }: Visit): void {
  marks.clear(MARK.inContext);
  marks.set(MARK.nudged, 0);
  marks.set(MARK.compactedAt, newestSeq(context));
}

export function gitSection({ context, session }: Visit): Section[] {
  const ask = (...args: string[]) => git(context.config.env, session.cwd, ...args);
  const status = ask('status', '--short', '--branch');
  if (status === null) return [];
  const text = [
    '[Legion] Your context was compacted. Where the summary and git disagree, git is right.',
    cut(status, 700),
    cut(ask('log', '-10', '--format=%h %s', '--no-show-signature') ?? '', 900),
  ];
  return [wholeSection('the state of git', 'git status', text.filter(Boolean).join('\n'))];
}
