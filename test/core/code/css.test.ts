import { expect, test } from 'vitest';
import { findCssSymbols } from '../../../main/core/code/css/query.ts';
import { cssSymbolsIn } from '../../../main/core/code/css/symbols.ts';
import { inventoried } from '../../support/inventory.ts';

const SHEET = String.raw`/* .comment { --comment: 1 }
*/ @theme inline {
  --spacing-0\.5: 2px; /* ; --comment: 1; */
  --spacing-1.5: 6px;
  --color-*: initial;
  --ink: var(--used);
}
@utility tab-4 { tab-size: 4 }
@property --angle { syntax: '<angle>'; inherits: false; initial-value: 0deg }
.first,
a[href$=".pdf"].md\:flex:not(.never) > :is(.é😀, .\31 0) {
  content: "; --string: 1"; background: url(a.png?;--url:1); margin: .5em;
  --gap: 1px !important;
  @apply underline;
  &.nested { --gap: 2px }
}
@layer parts { @supports (--test: 1) { @media print { .deep {} } } }`;

const placed = (source, file = 'a.css') =>
  cssSymbolsIn(file, source).symbols.map(({ line, column, name }) => `${line}:${column} ${name}`);

test.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('each name is placed where it is written, with %s', (_, end) => {
  const source = SHEET.replaceAll('\n', end);
  expect(placed(source)).toEqual([
    '3:3 --spacing-0.5',
    '4:3 --spacing-1.5',
    '6:3 --ink',
    '8:10 tab-4',
    '9:11 --angle',
    '10:1 first',
    '11:16 md:flex',
    '11:44 é😀',
    '11:50 10',
    '13:3 --gap',
    '15:4 nested',
    '15:14 --gap',
    '17:55 deep',
  ]);
  expect(cssSymbolsIn('a.css', source).isBroken).toBe(false);
});

test('a sheet with a syntax error gives what could be read, and a CSS module its global classes', () => {
  const broken = '.good {}\n.bad { color red }\n.after {}';
  expect(cssSymbolsIn('a.css', broken).isBroken).toBe(true);
  expect(placed(broken)).toEqual(['1:1 good', '2:1 bad', '3:1 after']);
  expect(placed('.a :global(.b) { color: red }', 'a.module.css')).toEqual(['1:1 a', '1:12 b']);
});

test.each([
  ['a brace too many', '.a {} }\n.lost {}', true],
  ['a selector that ends in a combinator', '.lost > {}', true],
  ['a class that starts with a digit', '.1lost {}', true],
  ['no CSS in it', '{{{{ not css', true],
  ["a framework's pseudo-classes and at-rules", '@tailwind base;\n.a:deep(.b), .c::v-deep {}', false],
])('a sheet with %s is reported only if it is malformed', (_, source, isBroken) => {
  expect(cssSymbolsIn('a.css', source).isBroken).toBe(isBroken);
});

test('a symbol is found however its name is written', async () => {
  const { core, call } = await inventoried({ 'theme.css': `\uFEFF${SHEET}` });
  const lines = (filter) => findCssSymbols(core, ['api'], filter).map(({ line }) => line);
  for (const name of ['--spacing-0.5', '--spacing-0\\.5', 'var(--spacing-0.5)'])
    expect(lines({ name })).toEqual([3]);
  for (const name of ['md:flex', '.md\\:flex']) expect(lines({ name })).toEqual([11]);
  expect(lines({ name: '--used' })).toEqual([]);
  expect(lines({ kind: 'custom-property' })).toEqual([3, 4, 6, 9, 13, 15]);
  expect(() => lines({ kind: 'fn' })).toThrow('class or custom-property');
  expect((await call('files.tree')).entries).toMatchObject([{ lang: 'css', symbol_count: 13 }]);
});
