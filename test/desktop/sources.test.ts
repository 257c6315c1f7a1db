import { expect, test } from 'vitest';
import { startGitHub } from '../support/github/start.ts';
import { eventually } from '../support/http.ts';
import { skipWhen } from '../support/requires.ts';
import { createSandbox } from '../support/sandbox.ts';
import { missingWindow, openWindow } from '../support/window.ts';

skipWhen(missingWindow());

test("an app started from the desktop finds gh on the login shell's PATH, and fills the board", async () => {
  const box = createSandbox();
  const github = await startGitHub(box);
  await github.addIssue({ title: 'First' });
  box.write('tools/gh', `#!/bin/sh\necho ${github.env.GH_TOKEN}\n`, 0o755);
  box.write('.bash_profile', 'PATH="$HOME/tools:$PATH"');
  const { page } = await openWindow(box, { env: { TERM: '', GH_TOKEN: '' } });
  const call = async (name) => (await page.evaluate((name) => window.legion.call(name, {}), name)).value;

  await eventually(async () => expect((await call('board.cards')).cards).toMatchObject([{ title: 'First' }]));
  expect((await call('setup.doctor')).filter(({ name }) => ['path', 'github'].includes(name))).toMatchObject([
    { status: 'ok', detail: expect.stringContaining(`From /bin/bash: ${box.home}/tools`) },
    { status: 'ok', detail: expect.stringContaining('`gh auth token`') },
  ]);
  await github.addIssue();
  expect(await call('sources.refresh')).toMatchObject([{ error: null }]);
  expect((await call('board.cards')).cards).toHaveLength(2);
});
