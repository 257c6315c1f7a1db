import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { passagesOf, windowsOf } from '../../../main/core/meaning/passages.ts';
import { quantize, VectorTable } from '../../../main/core/meaning/vectors.ts';
import { scoreRanking } from '../../eval/metrics.ts';
import { forAll } from '../../support/property.ts';

const vector = fc
  .array(fc.integer({ min: -1000, max: 1000 }), { minLength: 48, maxLength: 48 })
  .filter((values) => values.some(Boolean))
  .map((values) => Float32Array.from(values));
const cosine = (a, b) =>
  a.reduce((sum, value, at) => sum + value * b[at], 0) / Math.hypot(...a) / Math.hypot(...b);

test("a note's cosine in bytes is that of its nearest part, to within two hundredths", () =>
  forAll(vector, vector, vector, (query, one, two) => {
    const table = new VectorTable(48);
    table.add(7, Int8Array.from([...quantize(one), ...quantize(two)]));
    const cosineOf = table.cosineTo(quantize(query));
    expect(Math.abs(cosineOf(7) - Math.max(cosine(query, one), cosine(query, two)))).toBeLessThan(0.02);
    expect([cosineOf(6), cosineOf(8)]).toEqual([null, null]);
  }));

test('passages cover a text whole while there may be enough of them, and always its start and end', () =>
  forAll(fc.integer({ min: 1, max: 3000 }), fc.integer({ min: 2, max: 30 }), (count, most) => {
    const words = Array.from({ length: count }, (_, n) => `<${n}>`);
    const passages = passagesOf(words.join(''), most);
    expect(passages.length).toBeLessThanOrEqual(most);
    const seen = new Set(passages.flatMap((passage) => passage.match(/<\d+>/g)));
    expect(
      (passages.length < most ? words : [words[0], words.at(-1)]).filter((word) => !seen.has(word)),
    ).toEqual([]);
  }));

test('windows hold every token, in order, and none is too long', () =>
  forAll(
    fc.array(fc.nat(), { maxLength: 100, size: 'max' }),
    fc.integer({ min: 1, max: 30 }),
    (tokens, most) => {
      const windows = windowsOf(tokens, most);
      expect(windows.flat()).toEqual(tokens);
      expect(Math.max(...windows.map(({ length }) => length))).toBeLessThanOrEqual(most);
    },
  ));

test("the evaluation's measures agree with a case worked by hand", () => {
  // Hits at ranks 2 and 7, of three that are relevant: (1/log2(3) + 1/3) / (1 + 1/log2(3) + 1/2).
  expect(scoreRanking([...'xaxxxxb'], [...'abc'])).toEqual({
    'hit@5': 1,
    'recall@5': 1 / 3,
    'nDCG@10': expect.closeTo(0.4525, 4),
    'MRR@10': 0.5,
  });
});
