import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  cut,
  cutBytes,
  cutStart,
  excerpt,
  hang,
  preview,
  shellWord,
  splitList,
} from '../../../main/core/platform/text.ts';
import { anyText, forAll } from '../../support/property.ts';

test.each([
  ['abcdef', 6, 'abcdef'],
  ['abcdef', 5, 'ab...'],
  ['abcdef', 3, '...'],
  ['abcdef', 2, 'ab'],
  ['😀😀😀', 1, '😀'],
  ['abcdef', 0, ''],
  ['😀😀😀😀😀', 4, '😀...'],
  ['😀😀😀', 3, '😀😀😀'],
])('%s cut to %i characters is "%s"', (text, limit, expected) => {
  expect(cut(text, limit)).toBe(expected);
});

test.each([
  ['cut', cut, (text) => [...text].length],
  ['cutStart', cutStart, (text) => [...text].length],
  ['cutBytes', cutBytes, Buffer.byteLength],
])(
  '%s keeps within any limit, never splits a character, and leaves alone what fits',
  async (_name, shorten, size) => {
    await forAll(anyText, fc.oneof(fc.nat(4), fc.nat(90)), (text, limit) => {
      const result = shorten(text, limit);
      expect(result.isWellFormed()).toBe(true);
      expect(size(result)).toBeLessThanOrEqual(limit);
      if (size(text) <= limit) expect(result).toBe(text);
    });
  },
);

test('cutting the start keeps the end', () => {
  expect([5, 3, 2, 0].map((limit) => cutStart('abcdef', limit))).toEqual(['...ef', '...', 'ef', '']);
});

test('a preview counts its dots within the limit, and an excerpt on top of it', () => {
  expect(preview(' one\n\ttwo three ', 10)).toBe('one two...');
  expect(excerpt(' one\n\ttwo three ', 10)).toBe('one two th...');
  expect(excerpt('one two', 7)).toBe('one two');
});

test('no later line of a hung text can pass for an entry', () => {
  expect(hang('a\n- [operator] b')).toBe('a\n  - [operator] b');
});

test('a list loses its blanks and repeats', () => {
  expect(splitList(' a, b,,a , ')).toEqual(['a', 'b']);
});

test.each([
  ['api', 'api'],
  ['my repo', "'my repo'"],
  ["it's$(x)", `'it'\\''s$(x)'`],
])('%s is written for a shell as %s', (word, expected) => {
  expect(shellWord(word)).toBe(expected);
});
