import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { confirmFresh } from '../../../main/core/code/symbols/changed.ts';
import { lookUpName, symbolsOfFile } from '../../../main/core/code/symbols/guidance.ts';
import { createCore, OPERATOR } from '../../support/core.ts';
import { indexedCode, STORE_PROJECT } from '../../support/indexers.ts';

const contextOf = ({ core }, cwd = null) => ({
  ...core,
  config: { ...core.config, cwd },
  actor: OPERATOR,
  notice() {},
});

test('a project with no tsconfig.json answers def, refs, impl, hover and list', async () => {
  const { places, call, attempt, core } = await indexedCode(STORE_PROJECT);
  // Not the key of the same name in main.ts.
  expect(await places('def', 'findPending')).toEqual(['src/store.ts:14']);
  expect(await places('def', 'total')).toEqual(['src/main.ts:4']);
  expect(await places('def', 'get')).toEqual(['src/store.ts:2', 'src/store.ts:8']);
  for (const name of ['Database.get', 'Database::get', 'Database#get', 'Database.get()'])
    expect(await places('def', name)).toEqual(['src/store.ts:8']);
  expect(await places('refs', 'findPending')).toEqual(['src/main.ts:1', 'src/main.ts:4', 'src/main.ts:4']);
  expect(await places('refs', 'Database')).toEqual(['src/main.ts:1', 'src/main.ts:4']);
  expect(await places('refs', 'String.length')).toEqual(['src/store.ts:9']);
  expect(await places('impl', 'Store')).toEqual(['src/store.ts:5']);
  expect(await places('impl', 'Store.get')).toEqual(['src/store.ts:8']);
  expect(await call('symbols.hover', { name: 'findPending' })).toMatchObject([
    {
      signature: 'function findPending(store: Store): number',
      docstring: 'Finds what waits.',
      refs_count: 3,
    },
  ]);

  const listed = async (input) =>
    (await call('symbols.list', input)).map(({ kind, name }) => `${kind} ${name}`);
  expect(await listed({})).toEqual([
    'const handlers',
    'interface Store',
    'fn get',
    'class Database',
    'fn get',
    'fn findPending',
  ]);
  expect(await listed({ kind: 'Class' })).toEqual(['class Database']);
  expect(await listed({ file: 'main.ts' })).toEqual(['const handlers']);
  expect(await listed({ kind: 'function', file: 'src', limit: 1 })).toEqual(['fn get']);
  expect((await attempt('symbols.list', { kind: 'gadget' })).error.message).toContain(
    '--kind must be one of fn',
  );
  expect((await attempt('symbols.def', { name: 'findpend' })).notices).toContain(
    'No definition of "findpend". Did you mean findPending?',
  );
  expect((await attempt('symbols.def', { name: "first' OR 1" })).notices.at(-1)).toContain('find-content');

  expect(symbolsOfFile(core, 'api', 'src/main.ts').map(({ name }) => name)).toEqual(['handlers']);
  const { entries } = await call('files.tree', { under: 'src' });
  expect(entries.map(({ symbol_count }) => symbol_count)).toEqual([1, 5]);
});

test('uses are found through require and a destructured import()', async () => {
  const { places } = await indexedCode({
    'package.json': { name: 'old' },
    'lib.js': 'function short() {}\nfunction long() {}\nmodule.exports = { short, long: long };\n',
    'use.js': [
      "const lib = require('./lib');",
      "const { short, long: other } = require('./lib');",
      'lib.short();',
      'short();',
      'lib.long();',
      'other();',
    ].join('\n'),
    'late.ts': 'export function late() {}\n',
    'index.ts': "export { late } from './late';\n",
    'start.ts': [
      'export async function start() {',
      "  const { late } = await import('./index');",
      '  late();',
      '  const { late: shadow } = { late: 1 };',
      '  return shadow;',
      '}',
    ].join('\n'),
  });
  const lines = async (name) => [...new Set(await places('refs', name))];
  expect(await lines('short')).toEqual(['lib.js:3', 'use.js:2', 'use.js:3', 'use.js:4']);
  expect(await lines('long')).toEqual(['lib.js:3', 'use.js:2', 'use.js:5', 'use.js:6']);
  expect(await lines('late')).toEqual(['index.ts:1', 'start.ts:2', 'start.ts:3']);
  expect(await places('def', 'short')).toEqual(['lib.js:1']);
  expect(await places('def', 'late')).toEqual(['late.ts:1']);
});

test('a monorepo is indexed whatever its tsconfigs cover, references cross its packages, and nothing is left in it', async () => {
  const options = { target: 'es2099', lib: ['es2099'], notAnOptionYet: true };
  const { places, git, report } = await indexedCode(
    {
      '.gitignore': 'dist/\n',
      'package.json': { private: true, workspaces: ['packages/*'] },
      'tsconfig.json': { files: [], references: [{ path: 'packages/core' }] },
      'packages/core/package.json': { name: '@acme/core', types: 'compiled/entry.d.ts' },
      'packages/core/tsconfig.json': {
        compilerOptions: { ...options, composite: true, rootDir: 'code', outDir: 'compiled' },
      },
      'packages/core/code/entry.ts':
        'export type Price = { cents: number };\nexport const FREE: Price = { cents: 0 };\n',
      'packages/ui/package.json': `\uFEFF${JSON.stringify({ name: 'ui', exports: { './*': { import: './dist/esm/*.mjs' } } })}`,
      'packages/ui/src/button.tsx':
        'export const Button = () => <b />;\r\nexport const { Icon } = { Icon: 1 };\r\n',
      'packages/app/package.json': { name: 'app' },
      'packages/app/tsconfig.json':
        '{ "extends": "not-installed", "compilerOptions": { "paths": { "~/*": ["./src/*"] } }, // Aliases\n}',
      'packages/app/src/sum.ts': 'export const sum = 1;\n',
      'packages/app/src/main.tsx': `import { FREE } from '@acme/core';
import { Button, Icon } from 'ui/button';
import { sum } from '~/sum';
export const page = [FREE.cents + sum, <Button />, Icon];
export const prices = { FREE };
`,
      'scripts/shared.cjs': 'function release() {}\nmodule.exports = { release };\n',
      'scripts/run.js': "const { release } = require('./shared.cjs');\nrelease();\n",
    },
    { folder: 'c++ (new' },
  );
  expect(report.languages).toMatchObject([
    { outcome: 'indexed', summary: expect.stringMatching(/in 6 files$/) },
  ]);
  const main = (...lines) => lines.map((line) => `packages/app/src/main.tsx:${line}`);
  expect(await places('refs', 'FREE')).toEqual(main(1, 4, 5));
  expect(await places('refs', 'Price.cents')).toEqual([...main(4), 'packages/core/code/entry.ts:2']);
  expect(await places('refs', 'Button')).toEqual(main(2, 4));
  expect(await places('refs', 'Icon')).toEqual(main(2, 4));
  expect(await places('def', 'Icon')).toEqual(['packages/ui/src/button.tsx:2']);
  expect(await places('refs', 'sum')).toEqual(main(3, 4));
  expect(await places('refs', 'release')).toContain('scripts/run.js:2');
  expect(git('status', '--porcelain', '--ignored')).toBe('');
});

test('an installed workspace leads to its sources and not to its build, and a published package stays itself', async () => {
  const code = await indexedCode({
    '.gitignore': 'dist/\nnode_modules/\n',
    'package.json': {},
    'lib/package.json': { name: 'lib', types: 'dist/index.d.ts' },
    'lib/src/index.ts': 'export function shared() {}\n',
    'samples/left/package.json': { name: 'left' },
    'samples/left/index.ts': 'export function pad() {}\n',
    'app/main.ts': "import { shared } from 'lib';\nimport { pad } from 'left';\n",
  });
  code.write('lib/dist/index.d.ts', 'export declare function shared(): void;\n');
  code.write('node_modules/left/package.json', { name: 'left', version: '2.0.0' });
  code.write('node_modules/left/index.d.ts', 'export declare function pad(): void;\n');
  fs.symlinkSync('../lib', path.join(code.folder, 'node_modules/lib'));
  await code.index();
  expect(await code.places('refs', 'shared')).toEqual(['app/main.ts:1']);
  expect(await code.places('def', 'shared')).toEqual(['lib/src/index.ts:1']);
  expect(await code.places('refs', 'pad')).toEqual([]);
});

test('binary, huge and bottomless sources are counted skips, a syntax error is named, and the index is then not complete', async () => {
  const code = await indexedCode({
    ...STORE_PROJECT,
    'clip.ts': Buffer.from([0x47, 0x40, 0, 0x10, 0]),
    'huge.ts': `export const huge = "${'x'.repeat(2 ** 21)}";`,
    'deep.ts': `export const deep = ${'['.repeat(500_000)};`,
    'broken.ts': 'export function whole() {}\nexport function ((',
  });
  expect(code.report.languages[0].summary).toMatch(/in 3 files, 3 skipped$/);
  expect(await code.places('def', 'whole')).toEqual(['broken.ts:1']);
  const [{ lines }] = await code.call('index.logs');
  expect(lines.join('\n')).toMatch(/broken\.ts has a syntax error[\s\S]*skipped clip\.ts/);
  expect(lookUpName(contextOf(code), 'api', 'whole')).toMatchObject({ isComplete: false, isFresh: true });
});

test("the caller's repo answers first, the others when it cannot, and consult asks them all", async () => {
  const api = await indexedCode(STORE_PROJECT);
  const files = {
    'package.json': {},
    'db.ts': 'export class Database {}\nexport class Page {}\n',
    'a.css': '.btn { --gap: 1px }',
  };
  await indexedCode(files, { name: 'web', world: api.world });
  const inApi = createCore({ box: api.box, cwd: api.folder });
  const repos = async (world, operation, input) =>
    (await world.call(operation, input)).map(({ repo }) => repo);
  expect(await repos(inApi, 'symbols.def', { name: 'Database' })).toEqual(['api']);
  expect(await repos(inApi, 'symbols.def', { name: 'Page' })).toEqual(['web']);
  expect(await repos(inApi, 'symbols.def', { name: 'Page', repo: 'API' })).toEqual([]);
  expect(await repos(api, 'symbols.def', { name: 'Database' })).toEqual(['api', 'web']);
  expect(await inApi.call('code.consult', { symbol: 'Database', since: '7d' })).toMatchObject([
    { repo: 'api', lang: 'typescript', file: 'src/store.ts', line: 5, column: 14, refs_count: 2 },
    { repo: 'web', refs_count: 0 },
  ]);
  for (const input of [{}, { symbol: 'Page', context: 'pages' }])
    expect((await api.attempt('code.consult', input)).error.code).toBe('Usage');
  expect((await api.attempt('symbols.def', { name: 'Page', repo: 'wbe' })).error.code).toBe('NotFound');
  // A hook must not hold up a search here for what another repo defines.
  expect(lookUpName(contextOf(api), 'api', 'Page').definitions).toEqual([]);

  expect(await api.call('symbols.def', { name: '--gap', lang: 'css' })).toMatchObject([
    { repo: 'web', file: 'a.css' },
  ]);
  expect(await api.call('symbols.list', { lang: 'css', kind: 'class' })).toMatchObject([{ name: 'btn' }]);
  expect((await api.attempt('symbols.hover', { name: 'btn', lang: 'css' })).error.message).toContain(
    'sym def --lang css',
  );
});

test('a hook is told that the index is fresh only in the indexed tree, and only while no source has changed', async () => {
  const code = await indexedCode(STORE_PROJECT);
  const known = (cwd = code.folder) => lookUpName(contextOf(code, cwd), 'api', 'findPending');
  expect(known()).toMatchObject({ definitions: [{ file: 'src/store.ts' }], isComplete: true, isFresh: true });
  const worktree = path.join(code.box.home, 'api-fix');
  code.git('worktree', 'add', '-q', worktree);
  expect(known(worktree).isFresh).toBe(false);

  code.write('notes.md', 'No source.');
  expect(await confirmFresh(contextOf(code), 'api')).toBe(true);
  code.write('src/new.ts', "import { findPending } from './store.ts';\n");
  expect(await confirmFresh(contextOf(code), 'api')).toBe(false);
  expect(known().isFresh).toBe(false);
});

test('a lost index reads as not indexed, and a damaged one names the command that mends it', async () => {
  const { core, attempt, states, index, places } = await indexedCode(STORE_PROJECT);
  const file = path.join(core.config.paths.symbols, core.store.column('SELECT file FROM symbol_indexes')[0]);
  fs.writeFileSync(file, 'not a database, though it is long enough to be taken for the header of one');
  expect((await attempt('symbols.def', { name: 'Store' })).error.message).toContain(
    'damaged. Run `legion index api`',
  );
  fs.rmSync(core.config.paths.symbols, { recursive: true });
  expect(await states()).toEqual({ typescript: 'unindexed' });
  await index({ again: false });
  expect(await places('def', 'Store')).toEqual(['src/store.ts:1']);
});
