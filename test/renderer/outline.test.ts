import { expect, test } from 'vitest';
import { headingOf, outlineOf } from '../../renderer/views/documents/outline.ts';

const outline = (type, payload) => outlineOf(type, JSON.stringify(payload));

test('what has no place of its own stays a part, and only empty or filed fields are left out', () => {
  const verification = { criteria: [{ id: 'a', text: 'A', how: 'By hand' }], notes: 'N' };
  const payload = {
    meta: { status: 'draft', date: 'D' },
    title: 'T',
    name: 'N',
    description: 'Why',
    zero: 0,
    none: [],
  };
  expect(outline('requirement', { ...payload, verification })).toEqual({
    description: 'Why',
    criteria: [{ id: 'a', text: 'A', rest: [['how', 'By hand']] }],
    parts: [
      ['name', 'N'],
      ['zero', 0],
      ['verification', { notes: 'N' }],
      ['meta', { date: 'D' }],
    ],
  });
});

test('criteria of which one is malformed are shown as they are', () => {
  const verification = { criteria: [{ id: 'a', text: 'A' }, 'B'] };
  expect(outline('requirement', { verification })).toMatchObject({
    criteria: [],
    parts: [['verification', verification]],
  });
});

test('a payload with thousands of values is not laid out', () => {
  expect(outline('spec', { goals: Array(5000).fill('A') })).toBeNull();
});

test.each([
  ['non_goals', 'Non goals'],
  ['painPoints', 'Pain points'],
  ['nfr_refs', 'NFR refs'],
])('%s is headed "%s"', (name, heading) => {
  expect(headingOf(name)).toBe(heading);
});
