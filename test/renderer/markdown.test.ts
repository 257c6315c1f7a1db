import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { piecesOf, safeUrl } from '../../renderer/kit/markdown.ts';
import { anyText, forAll } from '../support/property.ts';

test.each(['https://example.com/a', 'HTTP://example.com', '#/memory/01a2aeeb-e442-7387-b78e-3e53332c7598'])(
  '%s may be a link',
  (url) => expect(safeUrl(url)).toBe(url),
);

test.each([
  'javascript:alert(1)//https://example.com',
  'data:text/html,hello',
  'file:///notes',
  '//example.com',
  'call/memory.forget',
  '#/settings',
])('%s may not', (url) => expect(safeUrl(url)).toBeNull());

test('the pieces of a text join to the whole, keep to their size and split no character', async () => {
  await forAll(anyText, fc.integer({ min: 2, max: 20 }), (text, size) => {
    const pieces = piecesOf(text, size);
    expect(pieces.join('')).toBe(text);
    expect(pieces.filter((piece) => piece.length > size || !piece.isWellFormed())).toEqual([]);
  });
});
