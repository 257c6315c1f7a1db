import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { isRunning } from '../../../main/core/platform/spawn.ts';
import { createCore } from '../../support/core.ts';
import { startGitHub } from '../../support/github/start.ts';
import { payload } from '../../support/hooks.ts';
import { eventually } from '../../support/http.ts';
import { loadSpy } from '../../support/loaded.ts';
import { createSandbox } from '../../support/sandbox.ts';

async function start() {
  const box = createSandbox();
  const github = await startGitHub(box);
  const { core, call } = createCore({ box });
  const inRepo = (run) => (args, options) => run(args, { cwd: github.workdir, ...options });
  const audit = () =>
    core.store.column(
      "SELECT action || ' ' || target_ref || ' ' || outcome FROM audit_log WHERE source_type = 'github' ORDER BY seq",
    );
  return { box, github, call, audit, ok: inRepo(box.ok), json: inRepo(box.json), legion: inRepo(box.legion) };
}

/** A script in place of `gh`, and no token in the environment. */
function withGh(box, script) {
  box.write(path.join(box.bin, 'gh'), `#!/bin/sh\n${script}\n`, 0o755);
  return { env: { GH_TOKEN: '' } };
}

test('an issue goes through its whole life on GitHub, and each change is audited as attempted first', async () => {
  const { box, github, ok, json, audit } = await start();
  const body = 'Intro $(x)\r\n\r\n## Notes\r\n- [ ] 缓存  \r\n```\n## Not a heading\n```\n';
  const file = box.write('issue.md', body);
  expect(ok(['issue', 'create', '--title', 'Retry', '--body-file', file, '--labels', 'bug,high'])).toBe(
    'https://github.example/acme/api/issues/1',
  );
  const { preamble, sections, ...plain } = json(['issue', 'view', '1']);
  expect(plain).toMatchObject({ number: 1, title: 'Retry' });
  expect(preamble + sections.map(({ heading, content }) => `## ${heading}${content}`).join('')).toBe(body);

  ok(['issue', 'edit', '1', '--title', 'Retry webhooks']);
  ok(['comment', '1'], { input: 'Seen `twice`' });
  ok(['sub-issue', 'create', '--parent', '1', '--title', 'Store attempts']);
  expect(ok(['sub-issue', 'list', '--parent', '1'])).toMatch(/^#2\topen\tStore attempts$/i);
  ok(['issue', 'close', '1', '--comment', 'Done']);
  expect(json(['issue', 'list', '--state', 'closed', '--label', 'bug'])).toMatchObject([{ number: 1 }]);
  ok(['issue', 'close', '1']);
  ok(['issue', 'reopen', '1']);

  expect(await github.issue(1)).toMatchObject({
    ...{ title: 'Retry webhooks', body, state: 'open', labels: ['bug', 'high'] },
    ...{ comments: ['Seen `twice`', 'Done'], children: [2] },
  });
  const made = (action, number, before = number) => [
    `${action} ${before} attempted`,
    `${action} ${number} success`,
  ];
  expect(audit()).toEqual([
    ...made('create-issue', 1, 'new'),
    ...made('edit-issue', 1),
    ...made('comment', 1),
    ...made('create-issue', 2, 'new'),
    ...made('close-issue', 1),
    'close-issue 1 noop',
    ...made('reopen-issue', 1),
  ]);
});

test('verbs read what is on GitHub now, and a refused close writes nothing there', async () => {
  const { github, json, legion, audit } = await start();
  await github.addIssue();
  expect(json(['issue', 'list'])).toMatchObject([{ title: 'Issue 1' }]);
  await github.editIssue(1, { title: 'Edited', body: '## Acceptance criteria\n- It retries' });
  expect(json(['issue', 'list'])).toMatchObject([{ title: 'Edited' }]);
  expect(legion(['issue', 'close', '1', '--comment', 'Done']).code).toBe(1);
  expect((await github.takeRequests()).filter(({ method }) => method !== 'GET')).toEqual([]);
  expect(audit()).toEqual(['close-issue 1 rejected']);
});

test('a write that fails is audited as attempted and failed, and a read that fails prints no list', async () => {
  const { github, legion, audit } = await start();
  await github.addIssue();
  await github.fail({ on: 'issues/update' });
  expect(legion(['issue', 'close', '1'])).toMatchObject({ code: 1, stderr: expect.stringContaining('503') });
  expect(audit()).toEqual(['close-issue 1 attempted', 'close-issue 1 failure']);
  await github.fail();
  for (const args of [['issue', 'list', '--json'], ['work']])
    expect(legion(args)).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('Could not list') });
});

test.each([
  ['create-issue new', 'issues/create', ['issue', 'create', '--title', 'Second'], [[], []]],
  ['comment 1', 'issues/create-comment', ['comment', '1', '--body', 'Once'], [['Once']]],
])('%s, killed in mid-write, leaves its attempt and is not done twice', async (row, on, args, comments) => {
  const { box, github, ok, audit } = await start();
  await github.addIssue();
  await github.holdReply({ on, times: 1 });
  const child = box.start(args, { cwd: github.workdir });
  await eventually(async () =>
    expect(await github.takeRequests()).toContainEqual(expect.objectContaining({ operation: on })),
  );
  child.kill('SIGKILL');
  await child.done;
  expect(audit()).toEqual([`${row} attempted`]);
  ok(args);
  expect((await github.issues()).map((issue) => issue.comments)).toEqual(comments);
});

test('the token is GH_TOKEN, or else GITHUB_TOKEN, or else what gh has for that host', async () => {
  const { box, github, legion, json } = await start();
  const token = github.env.GH_TOKEN;
  const fromGh = withGh(box, `[ "$*" = 'auth token --hostname 127.0.0.1' ] && echo ${token}`);
  const list = (env) => legion(['issue', 'list'], { env });
  expect(list({ GH_TOKEN: 'old', GITHUB_TOKEN: token }).stderr).toContain('came from GH_TOKEN');
  expect(list({ GH_TOKEN: '', GITHUB_TOKEN: 'old' }).stderr).toContain('came from GITHUB_TOKEN');
  expect(list({ GH_TOKEN: '', GITHUB_TOKEN: token }).code).toBe(0);
  expect(list(fromGh.env).code).toBe(0);
  expect(json(['doctor'], fromGh)).toContainEqual(
    expect.objectContaining({ name: 'github', detail: expect.stringContaining('`gh auth token`') }),
  );
});

test('a gh that is missing or fails is an error with its words, and the doctor says which repo has no token', async () => {
  const { box, legion } = await start();
  const missing = { env: { GH_TOKEN: '', PATH: box.bin } };
  expect(legion(['issue', 'list', '--repo', 'api'], missing)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Could not list.*gh is not on PATH.*gh auth login/),
  });
  expect(legion(['doctor'], missing)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('no token for the issues of api'),
  });
  expect(legion(['issue', 'list'], withGh(box, 'echo keyring is locked >&2; exit 4')).stderr).toContain(
    'keyring is locked',
  );
});

test('a gh that hangs is ended with its children', async () => {
  const { box, legion } = await start();
  const { env } = withGh(box, 'sleep 600 & echo $! > "$HOME/child"; wait');
  expect(legion(['issue', 'list'], { env: { ...env, LEGION_WS_TIMEOUT_SECS: '2' } })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('did not end within 2 s'),
  });
  const child = Number(fs.readFileSync(path.join(box.home, 'child'), 'utf8'));
  await eventually(() => expect(isRunning(child)).toBe(false));
});

test('the briefing comes from the cache, asks GitHub nothing, and says when it is stale', async () => {
  const { github, call, ok, json } = await start();
  await github.addIssue({ title: 'Retry webhooks' });
  await call('sources.refresh');
  await github.fail();
  await call('sources.refresh');
  await github.takeRequests();
  const input = JSON.stringify(payload('SessionStart.startup', { cwd: github.workdir }));
  expect(ok(['hook'], { input })).toMatch(/Retry webhooks.*This is as of/s);
  expect(json(['doctor']).find(({ name }) => name === 'github')).toMatchObject({
    status: 'warn',
    detail: expect.stringContaining('503'),
  });
  expect(await github.takeRequests()).toEqual([]);
});

test('only a command that talks to GitHub loads Octokit', async () => {
  const { box, github, legion } = await start();
  const loadsOctokit = loadSpy(box, legion, 'octokit-rest.js');
  expect(loadsOctokit(['issue', 'list'])).toBe(true);
  const event = JSON.stringify(payload('SessionStart.startup', { cwd: github.workdir }));
  expect(loadsOctokit(['hook'], event)).toBe(false);
  for (const args of [
    ['issue', 'list', '--repo', 'local'],
    ['watch', 'list'],
    ['status'],
    ['doctor'],
    ['mcp'],
  ])
    expect([args, loadsOctokit(args)]).toEqual([args, false]);
});
