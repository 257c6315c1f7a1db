import { expect, onTestFinished, test, vi } from 'vitest';
import { saveLinkState } from '../../../main/core/cluster/link/state.ts';
import { calmDuringCatchUp } from '../../../main/server/resident/calm.ts';
import { createCore } from '../../support/core.ts';

test('the batches of a long backlog are told together, and its end at once', () => {
  const { core } = createCore();
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const told = [];
  const tell = calmDuringCatchUp(core.store, ({ tables }) => told.push(tables.join()));
  const batch = (rows_pending, table) => {
    saveLinkState(core, { replicating: 1, rows_pending });
    tell({ tables: ['link_state', table] });
  };
  batch(9000, 'posts');
  batch(8000, 'issues');
  expect(told).toEqual([]);
  vi.runAllTimers();
  batch(7000, 'tasks');
  batch(0, 'boosts');
  vi.runAllTimers();
  expect(told).toEqual(['link_state,posts,issues', 'link_state,tasks,boosts']);
});
