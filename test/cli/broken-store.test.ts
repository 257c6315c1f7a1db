import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { skipWhen } from '../support/requires.ts';
import { LEGION } from '../support/sandbox.ts';
import { createTeam, texts } from '../support/team.ts';

/** File modes do not bind root until it gives up the capability to override them. */
const BOUND_BY_MODES =
  process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : ['env'];
const WRITE = ['reflect', '--repo', 'api', '--text', 'new '.repeat(25_000)];
const failure = (cause) => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^error: .*${cause}.*\\n$`)),
});

async function closedStore() {
  const team = createTeam();
  await team.reflect('kept');
  team.core.store.close();
  const under = (wrapper, args) =>
    team.box.start(args, { program: [...wrapper, process.execPath, LEGION] }).done;
  return { ...team, under, file: team.core.config.paths.store };
}

describe('a read-only store', () => {
  skipWhen(
    spawnSync(BOUND_BY_MODES[0], [...BOUND_BY_MODES.slice(1), 'true']).status !== 0 &&
      'setpriv cannot drop capabilities',
  );

  test('can be read, refuses a write in one line, and works again once its mode is mended', async () => {
    const { under, file, recall } = await closedStore();
    fs.chmodSync(file, 0o400);
    expect(await under(BOUND_BY_MODES, ['recall', '--repo', 'api', '--context', 'kept'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('kept'),
    });
    expect(await under(BOUND_BY_MODES, WRITE)).toMatchObject(failure('read-only'));
    // SQLite gave the two files that it made meanwhile the mode of the store.
    for (const suffix of ['', '-wal', '-shm']) fs.chmodSync(file + suffix, 0o600);
    expect(await under(BOUND_BY_MODES, WRITE)).toMatchObject({ code: 0 });
    expect(await recall({ latest: true })).toHaveLength(2);
  });

  test('in a read-only folder refuses a write in one line, and loses nothing', async () => {
    const { box, under, recall } = await closedStore();
    fs.chmodSync(box.data, 0o500);
    const result = await under(BOUND_BY_MODES, WRITE);
    fs.chmodSync(box.data, 0o700);
    expect(result).toMatchObject(failure('read-only'));
    expect(texts(await recall({ latest: true }))).toEqual(['kept']);
  });
});

test('a disk that fills during a write prints no id, says so in one line, and loses nothing', async () => {
  const { under, recall } = await closedStore();
  expect(await under(['sh', '-c', 'ulimit -f 128 && exec "$@"', 'sh'], WRITE)).toMatchObject(failure('full'));
  expect(texts(await recall({ latest: true }))).toEqual(['kept']);
});

test('a store of garbage is named in one line and not replaced', async () => {
  const { box, file } = await closedStore();
  fs.writeFileSync(file, 'garbage '.repeat(1000));
  expect(box.legion(WRITE)).toEqual(failure('legion.sqlite is corrupt'));
  expect(fs.readFileSync(file, 'utf8')).toBe('garbage '.repeat(1000));
});

test('a data directory that is a file is named in one line', () => {
  const { box } = createTeam();
  box.write(box.data, '');
  expect(box.legion(WRITE)).toEqual(failure('LEGION_DATA_DIR'));
});
