import { expect, test } from 'vitest';
import { indentsOf } from '../../renderer/views/memory/indents.ts';

test('a chain indents at a fork and nowhere else', () => {
  const parents = { a: null, b: 'a', c: 'b', d: 'c', e: 'b' };
  const indents = indentsOf(Object.entries(parents).map(([id, parent_id]) => ({ id, parent_id })));
  expect(indents.map(({ level }) => level)).toEqual([0, 0, 1, 1, 1]);
  expect(indents.map(({ forks }) => forks)).toEqual([false, false, true, false, true]);
});
