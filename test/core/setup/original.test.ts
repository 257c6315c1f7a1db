import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createCore } from '../../support/core.ts';
import { createLegionDb, oldTime } from '../../support/legion-db.ts';
import { createSandbox, LEGION } from '../../support/sandbox.ts';

const check = async ({ call }, name) => (await call('setup.doctor')).find((one) => one.name === name);

test('the doctor offers the import only while the file holds something new', async () => {
  const team = createCore();
  const old = createLegionDb(team.box.data);
  const note = old.reflect('A note');
  old.reflect('Never fit', { created_at: 'soon' });
  expect(await check(team, 'import')).toMatchObject({
    status: 'warn',
    fix: expect.stringContaining('legion import --from-legion'),
  });
  await team.call('transfer.from-legion');
  old.insert('usage_samples', { id: 'sample', hostname: 'here', sampled_at: oldTime() });
  expect((await check(team, 'import')).status).toBe('ok');
  old.update('reflections', note.id, { recall_count: 1 });
  expect((await check(team, 'import')).detail).toContain('has changed since');
});

test('a legion.db that cannot be read is a warning that says why', async () => {
  const team = createCore();
  team.box.write(path.join(team.box.data, 'legion.db'), 'Some text. '.repeat(99));
  expect(await check(team, 'import')).toMatchObject({
    status: 'warn',
    detail: expect.stringContaining('not an SQLite database'),
  });
});

test('init offers the import and says how to retire the plugin, which it switches off', () => {
  const box = createSandbox();
  createLegionDb(box.data).reflect('A note');
  box.write('.claude/settings.json', { enabledPlugins: { 'legion@legion': true } });
  box.write('.claude/plugins/installed_plugins.json', { version: 2, plugins: { 'legion@legion': [] } });
  expect(box.ok(['init', '--dry-run'])).toContain('legion@legion is still on');
  expect(fs.existsSync(path.join(box.data, 'legion.sqlite'))).toBe(false);
  expect(box.ok(['init'])).toMatch(
    /legion import --from-legion.*still installed.*claude plugin uninstall legion@legion --keep-data/s,
  );
});

test('a daemon is known by its pid file and its command line together, and is left running', async () => {
  const { box, call } = createCore();
  box.write('daemon', 'console.log(); setInterval(() => {}, 1000);');
  async function start(argv0) {
    const child = spawn(process.execPath, ['daemon'], { argv0, cwd: box.home, env: {} });
    onTestFinished(() => void child.kill('SIGKILL'));
    await once(child.stdout, 'data');
    return child;
  }
  const [theirs, stranger] = await Promise.all([start('/opt/old tools/legion'), start('node')]);
  async function remnantsWith(text) {
    box.write(path.join(box.data, 'daemon.pid'), text);
    return (await call('setup.original')).remnants;
  }
  for (const text of [`${stranger.pid}`, '999999999', '-1', '']) expect(await remnantsWith(text)).toEqual([]);
  expect(await remnantsWith(`${theirs.pid}\n`)).toMatchObject([
    { kind: 'daemon', fix: expect.stringContaining(`kill ${theirs.pid}`) },
  ]);
  expect([theirs.exitCode, theirs.signalCode]).toEqual([null, null]);
});

test('a compiled `legion` is noticed, and our own is not', async () => {
  const team = createCore();
  fs.symlinkSync(LEGION, path.join(team.box.bin, 'legion'));
  expect((await check(team, 'original')).status).toBe('ok');
  const binary = team.box.write('.cargo/bin/legion', Buffer.from('\x7fELF, and no more'), 0o755);
  expect(await check(team, 'original')).toMatchObject({ status: 'warn', fix: `Delete or rename ${binary}.` });
});
