import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitSections, listSection, wholeSection } from '../../../main/core/platform/briefing.ts';
import { forAll } from '../../support/property.ts';

test('a section that does not fit is named with its command, and a later short one still appears', () => {
  const sections = [
    wholeSection('first', 'legion a', 'one'),
    wholeSection('long', 'legion b', 'x'.repeat(500)),
    wholeSection('last', 'legion c', 'three'),
  ];
  expect(fitSections(sections, 200)).toBe('one\n\nthree\n\n[Legion] Left out for length: long (`legion b`).');
});

test('sections of any size stay within the limit, and each is either shown or named', async () => {
  await forAll(
    fc.array(fc.nat(1500), { maxLength: 8 }),
    fc.integer({ min: 300, max: 4000 }),
    (sizes, limit) => {
      const text = fitSections(
        sizes.map((size, n) => wholeSection(`title${n}`, `c${n}`, `body${n}`.padEnd(size, '.'))),
        limit,
      );
      expect(text.length).toBeLessThanOrEqual(limit);
      for (const n of sizes.keys()) expect(text.includes(`body${n}`)).toBe(!text.includes(`title${n}`));
    },
  );
});

test('a list shows as many items as its cap allows, and reports just those', () => {
  const reported = [];
  const list = {
    title: 't',
    command: 'c',
    cap: 9,
    render: (shown) => shown.join(' '),
    onShown: (shown) => reported.push(shown),
  };
  expect(fitSections(listSection({ ...list, items: ['aaaa', 'bbbb', 'cccc'] }))).toBe('aaaa bbbb');
  expect(reported).toEqual([['aaaa', 'bbbb']]);
  expect(listSection({ ...list, items: [] })).toEqual([]);
});
