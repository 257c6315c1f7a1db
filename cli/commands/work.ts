import { preview } from '../../main/core/platform/text.ts';
import type { Task } from '../../main/core/team/tasks.ts';
import type { Claimed } from '../../main/core/work/claims.ts';
import { nameOf } from '../../main/core/work/dependencies.ts';
import { workOperations as operations } from '../../main/core/work/operations.ts';
import { renderNext } from '../../main/core/work/queue.ts';
import { group, verb } from '../command.ts';
import { BY_NUMBER, renderClosed } from './work-text.ts';

const claimed = (did: string) => (claim: Claimed) =>
  `${did} #${claim.number} ${preview(claim.title, 256)} (${claim.agent})`;
const stepped = (did: string) => (task: Task) => `${did} task ${task.id}`;

export const commands = [
  verb({
    name: 'work',
    summary: 'Show the next issue to work on',
    about:
      "The label critical comes first, then high or priority, then the rest, and of each the oldest. It passes over what is blocked, with the operator or another agent's. It claims nothing.",
    examples: ['legion work', 'legion work --repo api'],
    operation: operations['work.next'],
    text: (item) => (item ? renderNext(item) : ''),
  }),
  verb({
    name: 'work start',
    summary: 'Claim an issue, or take a blocked one up again',
    about: 'Of any number of agents that start one issue at once, one gets it, and the others are told who.',
    examples: [
      'legion work start',
      'legion work start 42',
      'legion work start --repo api --number 42 --agent web',
    ],
    operation: operations['work.start'],
    ...BY_NUMBER,
    text: claimed('started'),
  }),
  verb({
    name: 'work block',
    summary: 'Say that an issue waits for something',
    examples: ['legion work block --reason "The staging database is down"'],
    operation: operations['work.block'],
    ...BY_NUMBER,
    text: claimed('blocked'),
  }),
  verb({
    name: 'work release',
    summary: 'Give an issue back, for anyone to take',
    examples: ['legion work release', 'legion work release 42'],
    operation: operations['work.release'],
    ...BY_NUMBER,
    text: claimed('released'),
  }),
  verb({
    name: 'done',
    summary: 'Close an issue through its gate, and tell the team',
    about:
      'When the gate refuses, nothing is announced. Agents that wrote "blocked on <repo>" or "waiting on <repo>" in the last 24 hours get a signal too.',
    examples: [
      'legion done --number 42 --text "Failed webhooks are retried"',
      'legion done --text "Staging is back"',
    ],
    operation: operations['work.done'],
    ...BY_NUMBER,
    text: ({ closed, id, told }) =>
      [...(closed ? [renderClosed(closed)] : []), id, ...told.map((agent) => `told ${agent}`)].join('\n'),
  }),
  group({
    name: 'task',
    summary: 'Hand work to another agent',
    about:
      'A task is pending, then accepted, then done; an accepted one can be blocked and unblocked. Its recipient moves it, and either side may cancel it.',
    examples: ['legion task list'],
    leadsTo: ['create', 'list', 'accept', 'block', 'unblock', 'done', 'cancel'],
  }),
  verb({
    name: 'task create',
    summary: 'Ask another agent to do something',
    about: 'Prints its id. The recipient sees it at its next step, or when its next session starts.',
    examples: [
      'legion task create --to docs --text "Describe webhook retries" --after api#42',
      'legion task create --from api --to web --text "Stop reading the legacy cookie" --priority high',
    ],
    operation: operations['tasks.create'],
    text: ({ id }) => id,
  }),
  verb({
    name: 'task list',
    summary: "List a repo's tasks, the unfinished and urgent first",
    examples: ['legion task list', 'legion task list --repo api --from --open'],
    operation: operations['tasks.list'],
    text: (tasks) => tasks.map(renderTask).join('\n'),
  }),
  verb({
    name: 'task accept',
    summary: 'Take a pending task',
    examples: ['legion task accept --id 019b5a2e'],
    operation: operations['tasks.accept'],
    bare: 'id',
    text: stepped('accepted'),
  }),
  verb({
    name: 'task block',
    summary: 'Say that an accepted task waits for something',
    examples: ['legion task block --id 019b5a2e --reason "The new endpoint is not deployed"'],
    operation: operations['tasks.block'],
    bare: 'id',
    text: stepped('blocked'),
  }),
  verb({
    name: 'task unblock',
    summary: 'Take a blocked task up again',
    examples: ['legion task unblock --id 019b5a2e'],
    operation: operations['tasks.unblock'],
    bare: 'id',
    text: stepped('unblocked'),
  }),
  verb({
    name: 'task done',
    summary: 'Finish an accepted task',
    about: 'It is refused until everything that it comes after has cleared its own gate.',
    examples: ['legion task done --id 019b5a2e --note "It is in the webhooks guide"'],
    operation: operations['tasks.done'],
    bare: 'id',
    text: stepped('finished'),
  }),
  verb({
    name: 'task cancel',
    summary: 'Withdraw or decline a task',
    examples: ['legion task cancel --id 019b5a2e --reason "The endpoint is staying"'],
    operation: operations['tasks.cancel'],
    bare: 'id',
    text: stepped('cancelled'),
  }),
];

function renderTask({ id, status, priority, from_repo, to_repo, text, context, note, after }: Task): string {
  const remarks = { context, after: after.map(nameOf).join(', '), note };
  return [
    `- [${status}] ${from_repo} -> ${to_repo}: "${preview(text, 2000)}" [${priority}] (id: ${id})`,
    ...Object.entries(remarks).flatMap(([name, value]) =>
      value ? [`  ${name}: ${preview(value, 2000)}`] : [],
    ),
  ].join('\n');
}
