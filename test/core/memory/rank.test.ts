import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { blend, decayAfter } from '../../../main/core/memory/rank.ts';
import { DAY, stamp } from '../../../main/core/platform/clock.ts';
import { forAll } from '../../support/property.ts';

const NOW = new Date('2026-03-10T12:00:00Z');
const boosted = (recall_count, days) => ({
  recall_count,
  last_recalled_at: recall_count ? stamp(NOW, -days * DAY) : null,
});

test.each([
  [-1, 1],
  [7, 1],
  [8, 1 - 0.5 / 23],
  [30, 0.5],
  [60, 0.375],
  [90, 0.25],
  [180, 0.175],
  [270, 0.1],
  [5000, 0.1],
])('after %i days a boost keeps %d of its gain', (days, share) => {
  expect(decayAfter(days)).toBeCloseTo(share, 6);
});

test('five fresh boosts give one and a half times the score', () => {
  expect(blend([{ seq: 1, bm25: 3, cosine: null, ...boosted(5, 7.9) }], NOW)[0].score).toBeCloseTo(1.5);
});

test('a boosted note ranks above an equal, newer one that nobody boosted, however old the boost', async () => {
  await forAll(
    fc.integer({ min: 1, max: 50 }),
    fc.nat(4000),
    fc.double({ min: 1e-6, max: 50, noNaN: true }),
    (boosts, days, bm25) => {
      const notes = [
        { seq: 2, ...boosted(0) },
        { seq: 1, ...boosted(boosts, days) },
      ];
      expect(
        blend(
          notes.map((note) => ({ ...note, bm25, cosine: null })),
          NOW,
        ).map(({ seq }) => seq),
      ).toEqual([1, 2]);
    },
  );
});

test('a gain never grows with age', async () => {
  await forAll(fc.nat(400), (days) => decayAfter(days + 1) <= decayAfter(days));
});

test('the best match scores 1, and the newer of two equals leads', () => {
  const candidates = [2, 4, 4].map((bm25, seq) => ({ seq, ...boosted(0), bm25, cosine: null }));
  expect(blend(candidates, NOW).map(({ seq, score }) => [seq, score])).toEqual([
    [2, 1],
    [1, 1],
    [0, 0.5],
  ]);
});

test('a score is 0.6 keyword and 0.4 meaning, and a note with neither is no hit', () => {
  const parts = [
    [10, 0.45],
    [5, 1],
    [0, 0.7],
    [2, 0.1],
    [0, 0.24],
    [5, null],
  ];
  const ranked = blend(
    parts.map(([bm25, cosine], seq) => ({ seq, bm25, cosine, ...boosted(0) })),
    NOW,
  );
  expect(ranked.map(({ seq, score }) => [seq, Number(score.toFixed(3))])).toEqual([
    [0, 0.78],
    [1, 0.7],
    // Not embedded yet: half as near as the nearest.
    [5, 0.5],
    [2, 0.36],
    [3, 0.12],
  ]);
});
