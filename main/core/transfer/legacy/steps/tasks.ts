import type { Task, TaskStatus } from '../../../team/tasks.ts';
import { type OldRow, unfit } from '../row.ts';
import type { Step } from '../step.ts';
import { decideEditable } from './editable.ts';

const STATES = new Map<string, TaskStatus>([
  ['pending', 'pending'],
  ['accepted', 'accepted'],
  ['blocked', 'blocked'],
  ['done', 'done'],
  ['cancelled', 'cancelled'],
  // The columns of a kanban board that the Rust Legion once had.
  ['backlog', 'pending'],
  ['in-review', 'accepted'],
  ['delegated', 'accepted'],
  ['needs-input', 'blocked'],
  ['deferred', 'blocked'],
]);

const PRIORITIES = new Map<string, Task['priority']>([
  ['low', 'low'],
  ['high', 'high'],
  ['critical', 'high'],
]);

/** What a card of that board had besides. It goes into the task's context. */
const CARD = ['problem', 'solution', 'acceptance', 'labels', 'source_url', 'document_id', 'wake_at'];

export const tasks: Step = {
  table: 'tasks',
  key: 'id',
  time: 'created_at',
  writes: ['tasks'],
  begin: (move) => (row) => {
    const [from, to, text] = [row.text('from_repo'), row.text('to_repo'), row.text('text')];
    const state = row.maybe('status')?.toLowerCase() ?? 'pending';
    const priority = PRIORITIES.get(row.maybe('priority')?.toLowerCase() ?? '') ?? 'med';
    const context = contextOf(row);
    return decideEditable(move, row, {
      table: 'tasks',
      id: row.text('id').toLowerCase(),
      content: [from, to, text, state, priority, context, row.maybe('note')],
      columns() {
        const status = STATES.get(state);
        if (!status) throw unfit('its status is not one that the Rust Legion had');
        const was = status === state ? null : `It was ${state} in the Rust Legion.`;
        return {
          ...{ from_repo: move.repo(from), to_repo: move.repo(to), status, priority, after: '[]' },
          text: move.mask(text),
          context: move.mask(context) || null,
          note: move.mask([row.maybe('note'), was].filter(Boolean).join('\n')) || null,
        };
      },
    });
  },
};

function contextOf(row: OldRow): string {
  const card = CARD.map((column) => row.maybe(column) && `${column}: ${row.maybe(column)}`);
  return [row.maybe('context'), ...card].filter(Boolean).join('\n');
}
