import { expect, test } from 'vitest';
import { ageOf, lengthOf, previewOf } from '../../renderer/kit/format.ts';

test.each([
  ['2026-03-01T12:05:00Z', 'now'],
  ['2026-03-01T11:59:01Z', 'now'],
  ['2026-03-01T11:00:01Z', '59m'],
  ['2026-03-01T11:00:00Z', '1h'],
  ['2026-02-28T12:00:00Z', '1d'],
  ['2025-03-01T12:00:00Z', '1y'],
])('at noon on 1 March 2026, %s reads as %s', (stamp, age) => {
  expect(ageOf(stamp, Date.parse('2026-03-01T12:00:00Z'))).toBe(age);
});

test('a preview is one line without Markdown marks', () => {
  expect(previewOf('## Fix\n\nUse **one** `key`:\n```sql\nSELECT 1\n```')).toBe('Fix Use one key: SELECT 1');
});

test('a preview of a long text is short, and ends on a whole character', () => {
  expect(previewOf(`a${'😀'.repeat(10_000)}`)).toBe(`a${'😀'.repeat(149)}`);
});

test.each([
  [-5000, '0s'],
  [59_400, '59s'],
  [59_600, '1m 0s'],
  [3_725_000, '1h 2m'],
  [97_200_000, '1d 3h'],
])('a length of %i ms reads as %s', (ms, text) => {
  expect(lengthOf(ms)).toBe(text);
});
