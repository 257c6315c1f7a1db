// The fake is worth only as much as its checks against GitHub's description.
import { expect, test } from 'vitest';
import { readRequest, replyProblems } from '../../support/github/contract.ts';
import { startGitHub } from '../../support/github/start.ts';
import { createSandbox } from '../../support/sandbox.ts';

async function start() {
  const github = await startGitHub(createSandbox());
  const send = (method, path, body) =>
    fetch(`${github.env.GITHUB_API_URL}/repos/acme/api/issues${path}`, {
      method,
      headers: { authorization: `Bearer ${github.env.GH_TOKEN}` },
      body: body && JSON.stringify(body),
    });
  return { github, send };
}

test.each([
  ['POST', '', { body: 'No title' }, "required property 'title'"],
  ['POST', '', { title: 'x', lables: [] }, 'does not take "lables"'],
  ['PATCH', '/1', { state: 'done' }, 'allowed values'],
  ['POST', '/1/sub_issues', { sub_issue_id: '2' }, 'must be integer'],
  ['GET', '?state=any', undefined, 'allowed values'],
  ['GET', '?limit=5', undefined, 'does not take "limit"'],
  ['DELETE', '/1', undefined, 'no such operation'],
])(
  'a request that GitHub does not describe is a violation: %s %s %j',
  async (method, path, body, problem) => {
    const { github, send } = await start();
    expect((await send(method, path, body)).status).toBe(400);
    expect(await github.takeViolations()).toEqual([expect.stringContaining(problem)]);
  },
);

test('so is a reply of the wrong shape, or with a status that the operation never gives', async () => {
  const { github, send } = await start();
  await github.addIssue({ body: 42 });
  await send('GET', '/1');
  expect(await github.takeViolations()).toEqual([expect.stringContaining('reply/body must be string')]);
  const { operation } = readRequest('GET', '/repos/acme/api/issues/1', [], undefined);
  expect(replyProblems(operation, 201, {})).toEqual(['it never answers 201']);
});

test("it sets GitHub's traps", async () => {
  const { github, send } = await start();
  await github.addIssues(Array(120).fill({ labels: ['a', 'b'] }));
  await github.addPull();
  const page = await (await send('GET', '')).json();
  expect(page).toHaveLength(30);
  expect(page[0]).toHaveProperty('pull_request');
  expect(page[1]).toMatchObject({ body: null, labels: [{ name: 'a' }, 'b'] });
  expect(await (await send('GET', '?per_page=500')).json()).toHaveLength(100);
  expect((await send('POST', '/1/sub_issues', { sub_issue_id: 2 })).status).toBe(404);
});
