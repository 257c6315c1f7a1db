import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { skipWhen } from '../support/requires.ts';
import { LEGION } from '../support/sandbox.ts';
import { createWork } from '../support/work.ts';

skipWhen(process.platform !== 'linux' && 'only Linux counts mapped memory against the data limit');

/** V8 reserves about 600 MB of this before it runs anything. */
const CAP = 'ulimit -d 1100000; export NODE_OPTIONS=--max-old-space-size=256';

/** Runs lines of shell under the cap, beside `huge`: 2 GiB that take no room on the disk. */
function capped() {
  const work = createWork();
  const { box } = work;
  const grow = (file) => fs.truncateSync(box.write(file, ''), 2 * 2 ** 30);
  grow('huge');
  const define = `legion() { "${process.execPath}" "${LEGION}" "$@"; }`;
  const run = (line) => box.start([`${CAP}; ${define}; ${line}`], { program: ['sh', '-c'] }).done;
  return { ...work, grow, run };
}

const failure = (cause, code = 1) => ({
  code,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^error: .*${cause}`, 's')),
});

test.each([
  ['yes | legion reflect --repo api', 'over the limit of 1 MiB'],
  ['legion reflect --repo api --transcript huge', 'in its last 16 MiB'],
  ['legion verify --repo api 1 --verdicts-file huge', 'huge.*over the limit of 1 MiB'],
  ['legion sym impact --repo api --diff huge', 'over the limit of 32 MiB'],
  ['legion import huge', 'over the limit of 16 MiB'],
  ['yes | legion import -', 'the first 10,000 lines are all bad. Line 1: It is not valid JSON'],
  ['legion doctor --restore huge', 'is no backup'],
])('`%s` is refused within the cap, and the store is as it was', async (line, cause) => {
  const { run, reflect, recall } = capped();
  await reflect('kept');
  expect(await run(line)).toMatchObject(failure(cause));
  expect(await recall({ latest: true })).toMatchObject([{ text: 'kept' }]);
});

const headers = (count) => Array.from({ length: count }, (_, n) => `diff --git a/${n} b/${n}\n`).join('');

test.each([
  ['a.json', (count) => `[${'{},'.repeat(count)}1]`, 499_000, 5_000_000],
  ['a.toml', (count) => `0 = [${'{},'.repeat(count)}1]`, 499_000, 5_000_000],
  ['a.yml', (count) => `[${'a,'.repeat(count)}1]`, 166_000, 2_000_000],
  ['a.diff', headers, 100_000, 490_000],
])(
  '%s, made of tiny values, is read up to a limit and refused past it, within the cap',
  async (name, fill, most, more) => {
    const { box, call, run } = capped();
    await call('watch.add', { path: box.repo('api') });
    const line =
      name === 'a.diff' ? 'sym impact --repo api --diff a.diff' : `sym etc extract ${name} --field 0`;
    box.write(name, fill(most));
    expect(await run(`legion ${line} > /dev/null`)).toMatchObject({ code: 0 });
    box.write(name, fill(more));
    expect(await run(`legion ${line}`)).toMatchObject(failure('(too many values|100,000 headers)'));
  },
);

test('an endless payload lets the agent go on', async () => {
  expect(await capped().run('yes | legion hook')).toMatchObject(failure('over the limit of 64 MiB', 0));
});

test('a settings file that is huge, or a named pipe, is named and not read', async () => {
  const { box, grow, run } = capped();
  grow('.claude/settings.json');
  expect(await run('legion init')).toMatchObject(failure('settings.json is over the limit of 16 MiB'));
  fs.mkdirSync(box.data, { recursive: true });
  execFileSync('mkfifo', [path.join(box.data, 'watch.toml')]);
  expect(await run('legion watch list')).toMatchObject(failure('watch.toml is a named pipe'));
});
