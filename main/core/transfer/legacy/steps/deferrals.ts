import { selectDeferrals } from '../../../work/deferral-records.ts';
import { derivedId } from '../move.ts';
import { unfit } from '../row.ts';
import type { Step } from '../step.ts';
import { decideEditable } from './editable.ts';

export const deferrals: Step = {
  table: 'deferrals',
  key: 'work_item_id',
  time: 'created_at',
  writes: ['deferrals'],
  begin: (move) => (row) => {
    const item = {
      repo: move.repo(row.text('repo')),
      work_item_id: row.text('work_item_id').replace(/^#/, ''),
    };
    const [created_at, wake_at, note] = [row.time('created_at'), row.time('wake_at'), row.maybe('note')];
    return decideEditable(move, row, {
      table: 'deferrals',
      // With its time, because an item that has woken can be deferred anew.
      id: derivedId(created_at, 'deferral', row.text('repo'), item.work_item_id),
      content: [wake_at, note],
      columns(isNew) {
        const clauses = 'WHERE work_item_id = @work_item_id AND repo = @repo';
        if (isNew && selectDeferrals(move.context, clauses, item).length > 0)
          throw unfit('that item is deferred here already');
        return { ...item, wake_at, note: note && move.mask(note) };
      },
    });
  },
};
