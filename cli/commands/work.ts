import { localDay } from '../../main/core/platform/dates.ts';
import { preview } from '../../main/core/platform/text.ts';
import type { Task } from '../../main/core/team/tasks.ts';
import type { Claimed } from '../../main/core/work/claims.ts';
import type { Deferral, Subject } from '../../main/core/work/deferral-records.ts';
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
      "The label critical comes first, then high or priority, then the rest, and of each the oldest. It passes over what is deferred, blocked, with the operator or another agent's. It claims nothing.",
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
    name: 'work deferred',
    summary: 'List deferred work, the soonest first',
    examples: ['legion work deferred', 'legion work deferred --repo api'],
    operation: operations['work.deferred'],
    text: (deferrals) => deferrals.map(renderDeferral).join('\n'),
  }),
  verb({
    name: 'defer',
    summary: 'Set an issue or a task aside until a later day',
    about:
      "Prints the item's id. Until that day, `legion work` and the briefing pass over it; deferring again moves the day. Then a signal wakes the repo's agent, once the app or the daemon runs (`legion daemon-spawn`). `legion work deferred` lists them.",
    examples: [
      'legion defer 42 --until 3d',
      'legion defer --work-item 42 --repo api --until 2w --note "The fix is in the next driver release"',
    ],
    operation: operations['work.defer'],
    bare: 'work-item',
    text: ({ work_item_id }) => work_item_id,
  }),
  verb({
    name: 'undefer',
    summary: 'Bring deferred work back now, and wake nobody',
    about: "Prints the item's id. An item that is not deferred is no error.",
    examples: ['legion undefer 42', 'legion undefer --work-item 42 --repo api'],
    operation: operations['work.undefer'],
    bare: 'work-item',
    text: ({ work_item_id }) => work_item_id,
  }),
  verb({
    name: 'done',
    summary: 'Close an issue through its gate, and tell the team',
    about:
      'When the gate refuses, nothing is announced. Agents that wrote "blocked on <repo>" or "waiting on <repo>" in the last 24 hours get a signal too. Run twice with the same text, it posts once.',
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
    about:
      'A --confidence is a prediction, which comes true when the task is done and false if it is cancelled.',
    examples: ['legion task accept --id 019b5a2e', 'legion task accept 019b5a2e --confidence 0.8'],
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

function renderDeferral({ name, title, ended, wake_at, note, last_error }: Deferral & Subject): string {
  return [
    `- ${name}${title ? ` "${preview(title, 256)}"` : ''} until ${localDay(wake_at)}${ended ? ' (ended, so it wakes nobody)' : ''}`,
    ...(note ? [`  note: ${preview(note, 2000)}`] : []),
    ...(last_error ? [`  last error: ${preview(last_error, 2000)}`] : []),
  ].join('\n');
}

function renderTask({ id, status, priority, from_repo, to_repo, text, context, note, after }: Task): string {
  const remarks = { context, after: after.map(nameOf).join(', '), note };
  return [
    `- [${status}] ${from_repo} -> ${to_repo}: "${preview(text, 2000)}" [${priority}] (id: ${id})`,
    ...Object.entries(remarks).flatMap(([name, value]) =>
      value ? [`  ${name}: ${preview(value, 2000)}`] : [],
    ),
  ].join('\n');
}
