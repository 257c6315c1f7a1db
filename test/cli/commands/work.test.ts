import { expect, test } from 'vitest';
import { createSandbox } from '../../support/sandbox.ts';
import { bodyOf, pass, unsure } from '../../support/work.ts';

/** The built CLI inside the repo `api`, as the operator and as its agent. */
function inRepo() {
  const box = createSandbox();
  const cwd = box.repo('api');
  const as = (env) => ({
    run: (args, input) => box.legion(args, { cwd, env, input }),
    ok: (args, input) => box.ok(args, { cwd, env, input }),
    json: (args) => box.json(args, { cwd, env }),
  });
  return { box, operator: as({}), agent: as({ LEGION_AGENT: 'api' }) };
}

test('an uncertain criterion goes from verify, through the operator, to the close', () => {
  const { operator, agent } = inRepo();
  expect(agent.ok(['issue', 'create', '--title', 'Retry', '--body', bodyOf('One', 'Two')])).toBe(
    'legion://api/issues/1',
  );
  expect(agent.ok(['work'])).toBe('[Legion] Next: #1 Retry (priority: med) legion://api/issues/1');

  const verified = agent.run(['verify', '--issue', '1'], JSON.stringify([pass('One'), unsure('Two')]));
  expect(verified.code).toBe(1);
  expect(verified.stdout).toMatch(/legion-verify:issue-api#1: routed\n- \[passed\] .*\n- \[routed\] .*Two/);
  expect(agent.run(['issue', 'close', '--number', '1'])).toMatchObject({ code: 1, stdout: '' });

  const [{ id }] = operator.json(['approvals', 'list']);
  expect(operator.ok(['approvals', 'list'])).toContain('Evidence: I cannot try it');
  expect(agent.run(['approvals', 'approve', id]).stderr).toMatch(/Only the operator/);
  expect(operator.run(['approvals', 'reject', id]).code).toBe(2);
  expect(operator.ok(['approvals', 'approve', id])).toMatch(/its gate is clean/);

  expect(agent.ok(['inbox'])).toContain('The operator approved "Two"');
  expect(agent.ok(['issue', 'close', '--number', '1'])).toBe('closed issue #1 on api');
  expect(agent.ok(['issue', 'list'])).toBe('');
  expect(agent.ok(['issue', 'list', '--state', 'closed'])).toMatch(/^#1\tclosed\t\S+\tRetry$/);
});

test('a body that is viewed and written back keeps every byte', () => {
  const { box, agent } = inRepo();
  const body = ' Why  \r\n\r\n## Done when\r\n- [x] One\t\n```\n## Not a heading\n```\n\n## Last';
  const bodyNow = () => {
    const { preamble, sections } = agent.json(['issue', 'view', '--id', '1']);
    return preamble + sections.map(({ heading, content }) => `## ${heading}${content}`).join('');
  };
  agent.ok(['issue', 'create', '--title', 'Retry', '--body-file', box.write('issue.md', body)]);
  expect(bodyNow()).toBe(body);
  agent.ok(['issue', 'edit', '--id', '1', '--title', 'Retries', '--body', bodyNow()]);
  expect(bodyNow()).toBe(body);
  expect(Object.keys(agent.json(['issue', 'view', '1']))).toEqual([
    ...['number', 'title', 'state', 'url', 'preamble', 'sections'],
  ]);
  expect(agent.ok(['issue', 'view', '1'])).toBe(
    `# Retries #1\n\n${body}\n\nState: open\nURL: legion://api/issues/1`,
  );
});

test('verdicts saved with a BOM and CRLF are read', () => {
  const { box, agent } = inRepo();
  agent.ok(['issue', 'create', '--title', 'Retry', '--body', bodyOf('One')]);
  const file = box.write(
    'v.json',
    `\uFEFF${JSON.stringify([pass('One')], null, 2).replaceAll('\n', '\r\n')}`,
  );
  expect(agent.ok(['verify', '1', '--verdicts-file', file])).toMatch(/: clean/);
});

test('a close without criteria says on stdout that nothing was checked', () => {
  const { agent } = inRepo();
  agent.ok(['issue', 'create', '--title', 'Chore']);
  expect(agent.ok(['issue', 'close', '1'])).toMatch(/^closed issue #1 on api\n.*ungated/);
});

test('a retried create makes no second issue', () => {
  const { agent } = inRepo();
  const create = ['issue', 'create', '--title', 'Retry', '--body', 'Why'];
  expect(agent.ok(create)).toBe(agent.ok(create));
  expect(agent.json(['issue', 'list'])).toHaveLength(1);
});

test('a comment is read from standard input, and a sub-issue is listed under its parent', () => {
  const { agent } = inRepo();
  agent.ok(['issue', 'create', '--title', 'Retry']);
  agent.ok(['comment', '--number', '1'], 'Run `$(this)`\n');
  expect(agent.ok(['issue', 'comments', '1'])).toMatch(/^- \[api\] \S+\n {2}Run `\$\(this\)`$/);
  agent.ok(['sub-issue', 'create', '--parent', '1', '--title', 'Back off']);
  expect(agent.ok(['sub-issue', 'list', '--parent', '1'])).toBe('#2\topen\tBack off');
});

test('a task shows on the bullpen, and the id in its listing works in the next verb', () => {
  const { box, agent } = inRepo();
  box.ok(['task', 'create', '--from', 'web', '--to', 'api', '--text', 'Add the depot', '--priority', 'high']);
  expect(agent.ok(['bullpen', '--count'])).toBe('1 pending tasks on the bullpen');
  expect(agent.ok(['bullpen'])).toContain('- Task from web: "Add the depot" [high]');
  const [, id] = agent.ok(['task', 'list']).match(/id: (\S+)\)/);
  expect(agent.ok(['task', 'accept', '--id', id])).toBe(`accepted task ${id}`);
  expect(agent.ok(['status'])).toMatch(/YOUR WORK:\n +\[TASK\] Add the depot/);
});
