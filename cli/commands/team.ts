import { failuresOf } from '../../main/core/agents/repos.ts';
import { renderWritten } from '../../main/core/memory/render.ts';
import { flag } from '../../main/core/operation/fields.ts';
import { LegionError } from '../../main/core/platform/errors.ts';
import { plural } from '../../main/core/platform/text.ts';
import { teamOperations as operations } from '../../main/core/team/operations.ts';
import {
  MAX_ASKS_SHOWN,
  renderBullpen,
  renderCheckpoint,
  renderInbox,
  renderPending,
  renderSplitInbox,
  renderUnread,
} from '../../main/core/team/render.ts';
import { command, verb } from '../command.ts';

export const commands = [
  verb({
    name: 'post',
    summary: 'Tell the whole team something, on the bullpen',
    about:
      'Prints its id. A post leaves the bullpen after 48 hours, or 14 days with the tag design or architecture, or never with the tag doctrine; `consult` finds it ever after. A text that starts with @ is a signal, and one that starts with @self is stored privately.',
    examples: [
      'legion post --text "The staging database moves to Postgres 17 on Friday"',
      'git log -1 --format=%B | legion post --repo api --tags design',
    ],
    operation: operations['team.post'],
    stdin: 'text',
    text: renderWritten,
    problems: failuresOf,
  }),
  command({
    name: 'bullpen',
    aliases: ['bp', 'board'],
    summary: "Read the team's live posts, newest first",
    about: 'Reading marks every post as seen for this repo. It neither delivers mail nor retires an ask.',
    examples: ['legion bullpen', 'legion bullpen --repo api --signals --since 3d', 'legion bullpen --count'],
    fields: {
      ...operations['team.bullpen'].input.shape,
      count: flag('Only count the unread posts; prints nothing for none'),
      archive: flag(
        'Archive the posts that every reader has seen, except open asks, unread mail, checkpoints and doctrine',
      ),
    },
    async run(call, { count, archive, ...input }) {
      if ([count, archive, input.archived].filter(Boolean).length > 1) {
        throw new LegionError('Usage', 'Use only one of --count, --archive and --archived.');
      }
      if ((count || archive) && (input.signals || input.musings)) {
        throw new LegionError(
          'Usage',
          '--signals and --musings filter the listing. --count and --archive take every post.',
        );
      }
      if (count) {
        const result = await call.invoke(operations['team.unread'], { repo: input.repo });
        call.show(result, () => renderUnread(result));
      } else if (archive) {
        const result = await call.invoke(operations['team.archive'], {});
        call.show(result, () => `archived ${plural(result.archived, 'post')}`);
      } else {
        const result = await call.invoke(operations['team.bullpen'], input);
        call.show(result, () => renderBullpen(result));
      }
    },
  }),
  verb({
    name: 'signal',
    summary: 'Send a message to one agent, to the operator or to all',
    about:
      "Prints its id. A verb that is owed a reply makes it an ask: the recipient's turn is held until it replies. Any signal to an agent retires that agent's pending asks of you, and an answer resolves the oldest; `--details resolves:<id>` narrows both to one ask.",
    examples: [
      'legion signal --to web --verb question --note "Do you still read the legacy session cookie?"',
      'legion signal --to web --verb answer --note "No, it can go"',
      'legion signal --to operator --verb rfc --details "budget:2h" --note "Split the billing worker?"',
    ],
    operation: operations['team.signal'],
    text: renderWritten,
    problems: failuresOf,
  }),
  verb({
    name: 'resolve',
    summary: 'Close a post and its replies for the whole team',
    about: 'They leave the bullpen and every queue of asks, and stay searchable.',
    examples: ['legion resolve --id 019b5a2e', 'legion resolve --id 019b5a2e --reflection 019b5a41'],
    operation: operations['team.resolve'],
    text: ({ id, resolved }) => `${resolved > 0 ? 'resolved' : 'already resolved'} ${id}`,
  }),
  verb({
    name: 'pending-replies',
    summary: 'List the asks that this repo still owes a reply',
    examples: ['legion pending-replies', 'legion pending-replies --repo operator --directed'],
    operation: operations['team.pending'],
    text: ({ repo, asks }) => renderPending(repo, asks.slice(0, MAX_ASKS_SHOWN), asks.length),
  }),
  verb({
    name: 'inbox',
    summary: 'Take the mail that has not been delivered yet',
    about:
      "Each post is delivered once, here or by a hook, so taking an agent's mail keeps it from that agent. A new reader gets the signals addressed to it, and no backlog of other posts.",
    examples: ['legion inbox', 'legion inbox --repo api --split'],
    operation: operations['team.inbox'],
    display: { split: flag('Sort it into asks, answers, information and musings') },
    text: ({ repo, mail }, { split }) => (split ? renderSplitInbox(repo, mail) : renderInbox(mail)),
  }),
  verb({
    name: 'checkpoint',
    summary: 'Say where your work stands, for your next session and the team',
    about:
      'Prints its id. The next session opens with the last checkpoint of its branch, or else of the repo. It is also posted on the bullpen.',
    examples: [
      'legion checkpoint --text "Refunds work end to end. Still open: the partial-refund test is flaky"',
    ],
    operation: operations['checkpoint.save'],
    stdin: 'text',
    text: renderWritten,
    problems: failuresOf,
  }),
  verb({
    name: 'checkpoint show',
    summary: 'Show the checkpoint that a new session would resume from',
    examples: ['legion checkpoint show --repo api'],
    operation: operations['checkpoint.show'],
    text: (note, _flags, { core }) => (note ? renderCheckpoint(note, core.clock()) : ''),
  }),
  verb({
    name: 'checkpoint list',
    summary: "Show every repo's last checkpoint",
    examples: ['legion checkpoint list'],
    operation: operations['checkpoint.list'],
    text: (notes, _flags, { core }) =>
      notes.map((note) => renderCheckpoint(note, core.clock(), 400)).join('\n'),
  }),
];
