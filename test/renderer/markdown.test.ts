import * as fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import Markdown from 'react-markdown';
import { expect, test } from 'vitest';
import { agentMarkdown, piecesOf, safeUrl } from '../../renderer/kit/markdown.ts';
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

test("an issue's checkboxes and tables are drawn, and HTML inside them stays text", () => {
  const text = '- [x] Done\n- [ ] To do\n\n| Case | Time |\n|---|---|\n| <b>cold</b> | 2 s |';
  const html = renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [agentMarkdown] }, text));
  expect(html).toContain('<input type="checkbox" disabled="" checked=""/> Done');
  expect(html).toContain('<input type="checkbox" disabled=""/> To do');
  expect(html).toContain('<td>&lt;b&gt;cold&lt;/b&gt;</td>');
});
