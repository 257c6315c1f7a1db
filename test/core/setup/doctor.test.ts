import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { logFailure } from '../../../main/core/hooks/failures.ts';
import { DAY } from '../../../main/core/platform/clock.ts';
import { createCore } from '../../support/core.ts';

async function healthy() {
  const team = createCore();
  await team.call('setup.init');
  await team.call('memory.reflect', { repo: 'api', text: 'A note.' });
  // The model's check has tests of its own.
  const findings = async () =>
    (await team.call('setup.doctor')).filter(({ name, status }) => status !== 'ok' && name !== 'model');
  return { ...team, paths: team.core.config.paths, findings };
}

const editSettings = ({ paths }, edit) => {
  const file = path.join(paths.claudeConfig, 'settings.json');
  fs.writeFileSync(file, JSON.stringify({ ...JSON.parse(fs.readFileSync(file, 'utf8')), ...edit }));
};

test.each([
  [
    'a deleted hooks file',
    'plugin',
    'setup.init',
    ({ paths }) => fs.rmSync(path.join(paths.marketplace, 'plugin/hooks/hooks.json')),
  ],
  ['a deleted runtime', 'plugin', 'setup.init', ({ paths }) => fs.rmSync(path.join(paths.launcher, 'node'))],
  ['a plugin switched off', 'plugin', 'setup.init', (team) => editSettings(team, { enabledPlugins: {} })],
  [
    'an index that lacks a note',
    'store',
    'search.reindex',
    ({ core }) => core.store.write((tx) => tx.run('DELETE FROM reflection_index')),
  ],
])('%s is found, and the fix that it names works', async (_name, name, mend, damage) => {
  const team = await healthy();
  expect(await team.findings()).toEqual([]);
  damage(team);
  expect(await team.findings()).toMatchObject([
    { name, status: 'fail', fix: `Run \`legion ${mend.split('.')[1]}\`.` },
  ]);
  await team.call(mend);
  expect(await team.findings()).toEqual([]);
});

test('hooks that are switched off altogether are found', async () => {
  const team = await healthy();
  editSettings(team, { disableAllHooks: true });
  expect(await team.findings()).toMatchObject([
    { name: 'plugin', fix: expect.stringContaining('disableAllHooks') },
  ]);
});

test('a broken watch.toml, a broken verb manifest and a missing git are each named, and the other checks still run', async () => {
  const { box, paths } = await healthy();
  box.write(paths.watchToml, '[[repos]]\nname = api\n');
  box.write(path.join(paths.verbs, 'ours.toml'), '[verbs.review]\nshape = "loud"\n');
  const checks = await createCore({ box, env: { PATH: box.bin } }).call('setup.doctor');
  expect(Object.fromEntries(checks.map(({ name, status }) => [name, status]))).toEqual({
    runtime: 'ok',
    git: 'warn',
    indexers: 'ok',
    backups: 'ok',
    store: 'ok',
    usage: 'ok',
    repos: 'fail',
    path: 'ok',
    github: 'fail',
    verbs: 'warn',
    plugin: 'ok',
    guards: 'ok',
    governance: 'ok',
    hooks: 'ok',
    model: 'warn',
    daemon: 'ok',
    wakes: 'ok',
    sync: 'ok',
    trust: 'ok',
    import: 'ok',
    original: 'ok',
  });
  expect(checks.find(({ name }) => name === 'repos').detail).toContain('watch.toml, line 2');
});

test.each([
  ['2.9.5', 'warn'],
  ['2.34.1', 'warn'],
  ['2.39.3 (Apple Git-146)', 'ok'],
  ['2.100.0.windows.1', 'ok'],
])('git %s is %s', async (version, status) => {
  const { box } = await healthy();
  box.write('other/git', `#!/bin/sh\necho 'git version ${version}'\n`, 0o755);
  const checks = await createCore({ box, env: { PATH: path.join(box.home, 'other') } }).call('setup.doctor');
  expect(checks.find(({ name }) => name === 'git')).toMatchObject({
    status,
    detail: expect.stringContaining(version),
  });
});

test('a repo whose folder is gone is named', async () => {
  const { box, call, findings } = await healthy();
  const folder = box.repo('web');
  await call('watch.add', { path: folder });
  fs.rmSync(folder, { recursive: true });
  expect(await findings()).toMatchObject([
    { name: 'repos', status: 'warn', fix: expect.stringContaining('legion watch remove web') },
  ]);
});

test('a hook failure is shown for a day', async () => {
  const { core, advance, findings } = await healthy();
  logFailure(core, 'Stop', 'The disk is full.');
  expect(await findings()).toMatchObject([
    { name: 'hooks', detail: expect.stringContaining('Stop, just now: The disk is full.') },
  ]);
  advance(DAY + 1000);
  expect(await findings()).toEqual([]);
});

test('the log of hook failures stays bounded', async () => {
  const { core, paths } = await healthy();
  for (let n = 0; n < 4000; n++) logFailure(core, 'PostToolBatch', 'x'.repeat(1000));
  const folder = path.dirname(paths.hookErrors);
  expect(
    fs.readdirSync(folder).reduce((sum, name) => sum + fs.statSync(path.join(folder, name)).size, 0),
  ).toBeLessThan(2.1 * 2 ** 20);
});
