import { addressOf, WATCH } from '../../agents/names.ts';
import type { Core } from '../../operation/context.ts';
import { preview } from '../../platform/text.ts';
import { attemptWrite } from '../../store/attempt.ts';
import { insertFact, tick } from '../../store/facts.ts';
import { say } from '../../team/say.ts';
import { composeSignal } from '../../team/signal-text.ts';
import { commonId } from '../../transfer/merge/conflicts.ts';

// How people and agents hear that an issue or a pull request has another number.

const MOST_LISTED = 20;

/** Without the new number, which another machine may yet raise, so that each writes the same comment. */
export function commentOnMove(core: Core, issue_id: string, number: number): void {
  const id = commonId(issue_id, number);
  if (core.store.number('SELECT 1 FROM issue_comments WHERE id = @id', { id })) return;
  const body = `This had the number ${number}, which another machine gave out too, so it was renumbered. An earlier mention of that number may mean this one.`;
  insertFact(core, 'issue_comments', { issue_id, author: WATCH, body }, { ...tick(core), id });
}

/** An agent may be at work under the old number. Only the machine that gave it out tells, so it is said once. */
export function announceMoves(core: Core, before: ReadonlyMap<string, number>): void {
  const moved = core.store.all<{ repo: string; title: string; old: number; number: number }>(
    `SELECT repo, title, value AS old, number FROM json_each(@before) AS known
     JOIN (SELECT id, origin, repo, title, number, state FROM issues
       UNION ALL SELECT id, origin, repo, title, number, state FROM pulls) AS one ON one.id = known.key
     WHERE number != value AND state = 'open' AND origin = (SELECT id FROM origin) ORDER BY old`,
    { before: JSON.stringify(Object.fromEntries(before)) },
  );
  for (const [repo, moves] of Map.groupBy(moved, ({ repo }) => repo)) {
    const note = [
      `Another machine gave out the same numbers in ${repo}. Use the new ones from now on:`,
      ...moves
        .slice(0, MOST_LISTED)
        .map(({ old, number, title }) => `- #${old} is now #${number}: ${preview(title, 80)}`),
      ...(moves.length > MOST_LISTED ? [`- and ${moves.length - MOST_LISTED} more`] : []),
    ].join('\n');
    // Posting reads watch.toml, and a fault there must not hold up the merge.
    attemptWrite(core.store, () =>
      say(core, composeSignal({ to: addressOf(repo), verb: 'announce', details: {}, note })),
    );
  }
}
