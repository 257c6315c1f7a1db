import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { isRunning } from '../../main/core/platform/spawn.ts';
import { startGitHub } from '../support/github/start.ts';
import { enter, eventually, linkOf } from '../support/http.ts';
import { createSandbox } from '../support/sandbox.ts';

async function serve(box, env) {
  const child = box.start(['serve', '--port', '0'], { env });
  const { call } = await enter(await linkOf(child));
  const sees = (board) =>
    eventually(async () => expect((await call('board.cards')).value).toMatchObject(board));
  return { child, sees };
}

test('legion serve keeps the board up to date, through an outage and back', async () => {
  const box = createSandbox();
  const github = await startGitHub(box);
  const { sees } = await serve(box, { LEGION_WS_POLL_SECS: '1' });
  await sees({ cards: [], sources: [{ refreshed_at: expect.any(String) }] });
  await github.addIssue();
  await sees({ cards: [{ column: 'open' }] });
  await github.fail();
  await github.editIssue(1, { state: 'closed' });
  await sees({ cards: [{ column: 'open' }], sources: [{ error: expect.stringContaining('503') }] });
  await github.recover();
  await sees({ cards: [{ column: 'done' }], sources: [{ error: null }] });
});

test('a repo that is added does not wait for the interval, even after watch.toml was broken', async () => {
  const box = createSandbox();
  const github = await startGitHub(box);
  box.write(path.join(box.data, 'watch.toml'), 'broken');
  const { sees } = await serve(box, { LEGION_WS_POLL_SECS: '86400' });
  box.write(path.join(box.data, 'watch.toml'), github.entry);
  await sees({ sources: [{ refreshed_at: expect.any(String) }] });
  await (await github.addRepo('acme/web')).addIssue({ title: 'New' });
  await github.addRepo('acme/web', 'web');
  await sees({ cards: [{ repo: 'web', title: 'New' }] });
});

test('it stops while GitHub hangs, and does not call that an outage', async () => {
  const box = createSandbox();
  const github = await startGitHub(box);
  await github.hang();
  const { child } = await serve(box, { LEGION_WS_TIMEOUT_SECS: '0' });
  await eventually(async () => expect(await github.takeRequests()).not.toEqual([]));
  child.kill('SIGINT');
  expect((await child.done).code).toBe(0);
  expect(box.json(['doctor']).find(({ name }) => name === 'github').status).toBe('ok');
});

test('it stops while gh hangs, and leaves none behind', async () => {
  const box = createSandbox();
  await startGitHub(box);
  box.write(path.join(box.bin, 'gh'), '#!/bin/sh\necho $$ > "$HOME/pid"; exec sleep 600\n', 0o755);
  const { child } = await serve(box, { GH_TOKEN: '', LEGION_WS_TIMEOUT_SECS: '0' });
  const pid = await eventually(() =>
    Number(fs.readFileSync(path.join(box.home, 'pid'), 'utf8').match(/\d+/)[0]),
  );
  child.kill('SIGINT');
  await child.done;
  expect(isRunning(pid)).toBe(false);
});
