import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { loadConfig } from '../../../main/core/platform/config.ts';
import { withLoginShell } from '../../../main/core/platform/login-shell.ts';
import { checkPath } from '../../../main/core/setup/source-checks.ts';
import { createSandbox } from '../../support/sandbox.ts';

function fromDesktop(profile, env = {}) {
  const box = createSandbox();
  box.write('.bash_profile', profile);
  return loadConfig({ ...box.env, TERM: undefined, ...env }, null);
}

test("a chatty profile gives its PATH and GitHub's variables, and nothing else", async () => {
  const profile = `echo Welcome; trap 'echo Bye' EXIT
    export PATH="/opt/Ana María/bin:$PATH" GH_TOKEN=theirs GITHUB_API_URL=https://git.example.com LEGION_AGENT=api`;
  const before = fromDesktop(profile, { GH_TOKEN: 'ours' });
  const config = await withLoginShell(before);
  expect(config.env).toEqual({
    ...before.env,
    PATH: expect.stringMatching(/^\/opt\/Ana María\/bin:/),
    GITHUB_API_URL: 'https://git.example.com',
  });
  expect(config.env.PATH.split(':')).toEqual(expect.arrayContaining(before.env.PATH.split(':')));
  expect(checkPath({ config }).detail).toContain('From /bin/bash: /opt/Ana María/bin:');
});

test.each([
  [{ TERM: 'xterm' }, /^From the environment: /],
  [{ LEGION_PATH: '/opt/tools' }, /^From LEGION_PATH: \/opt\/tools:/],
])('with %j no shell is started', async (env, detail) => {
  const config = await withLoginShell(fromDesktop('touch ~/ran', env));
  expect(checkPath({ config }).detail).toMatch(detail);
  expect(fs.existsSync(path.join(config.env.HOME, 'ran'))).toBe(false);
});

test.each([
  ['hangs', 'sleep 600', {}, 'did not end within 1 s'],
  ['is missing', '', { SHELL: '/no/such/shell' }, 'ENOENT'],
])('a shell that %s leaves PATH alone, and the doctor says so', async (_name, profile, env, cause) => {
  const before = fromDesktop(profile, env);
  const config = await withLoginShell(before, undefined, 1000);
  expect(config.env).toEqual(before.env);
  expect(checkPath({ config })).toEqual({
    status: 'warn',
    detail: expect.stringContaining(cause),
    fix: expect.stringContaining('LEGION_PATH'),
  });
});
