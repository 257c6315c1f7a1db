import { expect, test } from 'vitest';
import { shiftOf } from '../../renderer/kit/scroll-anchor.ts';

const placed = (ids) => [...ids].map((id, index) => ({ id, top: index * 10 }));

test.each([
  ['rows arrive above', 'xyabcde', 20],
  ['a row arrives below', 'abcdex', 0],
  ['one of them leaves for the top', 'eabcd', 10],
  ['all of them are gone', 'ab', 0],
])('the rows in sight are followed when %s', (_, now, shift) => {
  expect(shiftOf(placed('abcde').slice(2), placed(now))).toBe(shift);
});
