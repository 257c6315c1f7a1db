import { expect, test } from 'vitest';
import { createClone } from '../support/git.ts';
import { createSandbox } from '../support/sandbox.ts';
import { eventually } from '../support/wakes.ts';
import { expectFields, openTerminal, shape } from './terminal.ts';

const STORE = `export interface Iterator {
  next(): number;
}

export class Database implements Iterator {
  next(): number {
    return 1;
  }
}

/** Counts one row. */
export function my_function(rows: Iterator): number {
  return rows.next();
}

export function find_pending(): number {
  return my_function(new Database());
}
`;

const FILES = {
  'package.json': { name: 'myproject', version: '1.0.0', scripts: { build: 'tsc' }, files: ['src'] },
  'components.json': {},
  '.gitignore': '.secrets/\n',
  'src/store.ts': STORE,
  'src/store.test.ts':
    "import 'vitest';\nimport { find_pending } from './store.ts';\n\nfind_pending(); // TODO\n",
  'src/theme.css': ':root { --spacing-0\\.5: 2px }\n/* --spacing-0\\.5 */\n.btn { color: red }\n',
  'src/etc.rs': 'fn main() {}\n',
  'src/db.rs': '\n',
  'src/db/rows.rs': '\n',
  'src/db/deep/pool.rs': '\n',
  'pages/docs/concepts.mdx': '---\ntitle: Concepts\n---\n',
};

/** A terminal in a watched clone of `myproject`, whose Rust files have no project and so no indexer. */
function start() {
  const box = createSandbox();
  const clone = createClone(box, 'myproject');
  clone.commit(FILES);
  const terminal = openTerminal({ box, cwd: clone.folder });
  terminal.run('legion watch add .');
  return { ...terminal, ...clone };
}

test('a repo is indexed, and sym answers from the index with its freshness on stderr', async () => {
  const { box, prints, warns, refuses, json, write, git, commit } = start();
  const banner = 'legion index myproject --status --banner';
  prints(banner, /typescript: not indexed yet/);
  prints('legion index myproject', /myproject\/typescript/);
  prints(banner, '');
  prints('legion index --status', /typescript.*up to date/);
  expectFields(json('legion index --status --json')[0], 'repo lang size_bytes updated_at');
  prints('legion index --logs', /typescript/);
  prints('legion index --logs --repo myproject --lines 1', shape('<any>'));

  const at = (place) => `${place}\t[myproject/typescript]`;
  const fresh = (line) => warns(line, /myproject: up to date/).stdout;
  expect.soft(fresh('legion sym def Database')).toBe(at('src/store.ts:5:14'));
  expect
    .soft(fresh('legion sym refs find_pending'))
    .toBe(`${at('src/store.test.ts:2:10')}\n${at('src/store.test.ts:4:1')}`);
  expect.soft(fresh('legion sym impl Iterator')).toBe(at('src/store.ts:5:14'));
  expect.soft(fresh('legion sym hover my_function')).toMatch(/function my_function.*Counts one row/s);
  expect
    .soft(fresh('legion sym list --kind fn'))
    .toContain('find_pending\tsrc/store.ts:16\t[fn] myproject/typescript');
  expectFields(json('legion sym def Database --json')[0], 'file line column repo lang');
  expectFields(json('legion sym list --json')[0], 'name kind file line repo lang');
  expectFields(json('legion sym hover my_function --json'), 'symbol signature docstring repo lang');
  expect
    .soft(json('legion consult --symbol Database --json'))
    .toMatchObject([
      { repo: 'myproject', lang: 'typescript', file: 'src/store.ts', line: 5, column: 14, refs_count: 1 },
    ]);
  prints('legion consult --symbol Database --until yesterday', /src\/store\.ts:5/);

  prints(
    'legion sym list --lang css --repo myproject --kind custom-property',
    '--spacing-0.5\tsrc/theme.css:1\t[custom-property] myproject/css',
  );
  prints(
    'legion sym def --lang css --repo myproject -- --spacing-0.5',
    shape('src/theme.css:1:<n>\t[myproject/css]'),
  );
  refuses('legion sym hover --lang css btn', /sym def.*sym list|sym list.*sym def/);

  const changed = write(
    'src/store.ts',
    STORE.replace('rows.next()', '2').replace('new Database()', 'new Database() '),
  );
  const impact = `legion sym impact --repo myproject --diff ${write('../changes.diff', `${git('diff')}\n`)}`;
  prints(impact, /^2 refs\tfind_pending.*\]\n1 refs?\tmy_function.*\]$/);
  prints(`LEGION_IMPACT_HIGH_THRESHOLD=2 ${impact}`, /^.*HIGH\n.*\]$/);
  expectFields(json(`${impact} --json`)[0], 'symbol refs_count def_location');

  const follower = box.start('index --logs --repo myproject --follow'.split(' '));
  const sofar = await eventually(() => follower.output.stdout);
  prints(`legion index --file ${changed}`, /myproject\/typescript/);
  await eventually(() => follower.output.stdout.length > sofar.length);
  const [indexed, moved] = [git('rev-parse', 'HEAD'), commit({ 'a.txt': 'a' })].map((sha) => sha.slice(0, 7));
  warns('legion sym def Database', new RegExp(`HEAD drift.*${indexed}.*${moved}`));
  expect.soft(json('legion sym tree --json').snapshots).toMatchObject([{ head_drift: true }]);
});

test('the inventory answers tree, imports and find-file, with or without an indexer', () => {
  const { run, prints, warns, json, commit } = start();
  commit({ 'go.mod': 'module example.invalid/myproject\n', 'main.go': 'package main\n' });
  run('legion index myproject');
  prints('legion index myproject --status --banner', /go: indexer unavailable.*sym etc/);

  const paths = (line) =>
    run(line)
      .split('\n')
      .map((row) => row.split('\t')[0]);
  expect.soft(warns('legion sym tree --repo myproject', /up to date/).stdout).toContain('src/theme.css');
  expect
    .soft(paths('legion sym tree --repo myproject --ext rs').sort())
    .toEqual(['src/db.rs', 'src/db/deep/pool.rs', 'src/db/rows.rs', 'src/etc.rs']);
  expect.soft(paths('legion sym tree --repo myproject --under src/db --depth 1')).toEqual(['src/db/rows.rs']);
  const { snapshots, entries } = json('legion sym tree --json');
  expectFields(snapshots[0], 'repo indexed_at head_at_index current_head head_drift');
  expectFields(entries[0], 'repo path ext lang size symbol_count');

  const edge = './store.ts\tsrc/store.test.ts -> src/store.ts\t[myproject]';
  expect
    .soft(run('legion sym imports store.test.ts').split('\n').sort())
    .toEqual([edge, 'vitest\tsrc/store.test.ts -> unresolved\t[myproject]']);
  expect
    .soft(json('legion sym importers src/store.ts --json').entries)
    .toEqual([{ repo: 'myproject', from: 'src/store.test.ts', specifier: './store.ts', to: 'src/store.ts' }]);
  // Only scripts have edges.
  prints('legion sym imports src/etc.rs --repo myproject', '');
  expect
    .soft(json('legion sym importers src/db.rs --repo myproject --json'))
    .toEqual({ snapshots, entries: [] });

  expect.soft(paths('legion sym etc find-file "*.test.ts"')).toEqual(['src/store.test.ts']);
  expect.soft(paths('legion sym etc find-file components.json --role config')).toEqual(['components.json']);
  expectFields(
    json('legion sym etc find-file --role doc --json').entries[0],
    'repo path ext lang size symbol_count mtime',
  );
});

test('find-content and extract read the working tree, and every query is logged and counted', () => {
  const { box, run, prints, refuses, json, write, log } = start();
  write('.secrets/keys.txt', 'API_KEY=1\n');
  prints("legion sym etc find-content 'TODO' --repo myproject", 'src/store.test.ts:4\n1 matches printed');
  prints(
    "legion sym etc find-content 'TODO' --repo myproject --text",
    'src/store.test.ts:4: find_pending(); // TODO\n1 matches printed',
  );
  prints(
    "legion sym etc find-content '--spacing-0\\.5' --repo myproject --fixed-strings",
    'src/theme.css:1\nsrc/theme.css:2\n2 matches printed',
  );
  expect
    .soft(json("legion sym etc find-content 'fn main' --ext rs --json"))
    .toEqual([{ repo: 'myproject', path: 'src/etc.rs', line: 1, text: 'fn main() {}' }]);
  prints(
    "legion sym etc find-content 'API_KEY' --repo myproject --no-ignore --hidden",
    '.secrets/keys.txt:1\n1 matches printed',
  );
  for (const flag of ['--no-ignore', '--hidden'])
    prints(`legion sym etc find-content API_KEY --repo myproject ${flag}`, '0 matches printed');
  run(`legion watch add ${box.repo('web')}`);
  write('../web/many.txt', 'again\n'.repeat(503));
  prints(
    'legion sym etc find-content "^again"',
    /^web\/many\.txt:1\n.*\n500 matches printed \(truncated at cap 500; 3 more suppressed\)$/s,
  );

  prints('legion sym etc extract package.json --field scripts.build', 'tsc');
  prints('legion sym etc extract package.json --field files.0', 'src');
  prints('legion sym etc extract pages/docs/concepts.mdx --field title', 'Concepts');
  refuses('legion sym etc extract package.json --field nothing', /nothing/);

  const rows = log('etc-usage.jsonl');
  expect(rows).toHaveLength(12);
  expectFields(
    rows[0],
    'ts command repo pattern fixed_strings hit_count skipped_files error failed_repos format',
  );
  prints('legion telemetry etc-summary', /find-content.*\n.*extract/);
  prints('legion telemetry etc-summary --command find-content --since 7d', /^(?!.*extract).*find-content/s);
  expect.soft(json('legion telemetry etc-summary --json')).toMatchObject([
    {
      command: 'find-content',
      count: 8,
      zero_result_count: 2,
      zero_result_pct: 0.25,
      error_count: 0,
      last_used_ts: expect.stringMatching(/Z$/),
    },
    { command: 'extract', count: 4, error_count: 1 },
  ]);
});

test('a bypass is recorded, listed and ranked', () => {
  const { run, prints, json, log } = openTerminal();
  run('legion telemetry record-bypass --tool Grep --repo myproject --pattern "fn init"');
  run(
    'legion telemetry record-bypass --tool Grep --repo myproject --pattern "fn init" --session-id s1 --bypass-reason macro',
  );
  const rows = json('legion telemetry list-bypasses --repo myproject --since 24h');
  expect(rows).toEqual(log('bypass.jsonl'));
  expect(rows[1]).toMatchObject({
    ts: expect.stringMatching(/Z$/),
    session_id: 's1',
    bypass_reason: 'macro',
  });
  expectFields(rows[0], 'repo agent tool pattern had_sym_hits had_recall_hits');
  prints('legion telemetry summary', /Grep.*myproject.*fn init/);
  const [top] = json('legion telemetry summary --json');
  expect(top).toMatchObject({ tool: 'Grep', repo: 'myproject', pattern: 'fn init', count: 2 });
  expectFields(top, 'had_sym_hits_pct had_recall_hits_pct last_bypass_ts bypass_reasons');
});
