import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { payload } from '../support/hooks.ts';
import { copyInstall } from '../support/install.ts';
import { createSandbox, LEGION } from '../support/sandbox.ts';

async function connect(box, cwd) {
  const client = new Client({ name: 'test', version: '0' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [LEGION, 'mcp'], env: box.env, cwd }),
  );
  onTestFinished(() => client.close());
  async function call(name, input) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { text: content[0].text, isError };
  }
  return { client, call };
}

test("the seven tools are listed, with the CLI's flag names as their arguments", async () => {
  const box = createSandbox();
  const { tools } = await (await connect(box, box.home)).client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    'recall',
    'consult',
    'reflect',
    'boost',
    'post',
    'signal',
    'bullpen',
  ]);
  for (const { name, inputSchema } of tools) {
    const help = box.ok([name, '--help']);
    for (const field of Object.keys(inputSchema.properties)) expect(help).toContain(`--${field}`);
  }
});

test('each tool works on the same store as the CLI, and prints what it prints', async () => {
  const box = createSandbox();
  const cwd = box.repo('api');
  const { call } = await connect(box, cwd);
  const { text: id } = await call('reflect', { text: 'Queues drain on SIGTERM.', 'dedupe-mode': 'strict' });
  await call('boost', { id });
  await call('post', { text: 'Deploying now.' });
  await call('signal', { to: 'all', verb: 'announce', note: 'Deployed.' });
  expect(await call('recall', { context: 'sigterm' })).toEqual({
    isError: false,
    text: expect.stringContaining(`(id: ${id}, score: 1.10)`),
  });
  expect((await call('consult', { context: 'sigterm' })).text).toBe(
    box.ok(['consult', '--context', 'sigterm']),
  );
  expect((await call('bullpen', {})).text).toBe(box.ok(['bullpen'], { cwd }));
  expect((await call('bullpen', {})).text).toContain('(2 posts)');
});

test.each([
  ['signal', { to: 'web', verb: 'rfc' }, 'needs "budget"'],
  ['post', { text: '@web rfc -- no budget here' }, 'needs "budget"'],
  ['post', { repo: 'operator', text: 'Approved' }, 'Only the operator may'],
  ['recall', { context: 'x', limit: 0 }, '--limit must be a whole number'],
  ['reflect', { txt: 'typo' }, 'has no field called txt'],
  ['forget', { id: 'abcd' }, 'no tool called "forget"'],
])('%s with %j is refused, and stores nothing', async (name, input, cause) => {
  const box = createSandbox();
  const { call } = await connect(box, box.repo('api'));
  expect(await call(name, input)).toEqual({ isError: true, text: expect.stringContaining(cause) });
  expect(box.json(['stats'])).toEqual([]);
});

test('a tool call belongs to the session of the latest hook, as after /clear', async () => {
  const box = createSandbox();
  const cwd = box.repo('api');
  const { call } = await connect(box, cwd);
  for (const session_id of ['before', 'after']) {
    const event = {
      hook_event_name: 'PostToolBatch',
      session_id,
      cwd,
      agent_id: '',
      tool_calls: JSON.stringify(payload('PostToolBatch').tool_calls),
    };
    expect(await call('hook', event)).toEqual({ isError: false, text: '{}' });
    await call('reflect', { text: `Said ${session_id}` });
  }
  expect(box.json(['recall', '--latest'], { cwd }).reflections.map((note) => note.session_id)).toEqual([
    'after',
    'before',
  ]);
});

test('it answers what it was sent and exits when its input closes', async () => {
  const box = createSandbox();
  const child = box.start(['mcp']);
  const params = { name: 'post', arguments: { repo: 'api', text: 'Last words' } };
  child.stdin.end(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
  const { code, stdout } = await child.done;
  expect(code).toBe(0);
  expect(box.ok(['bullpen', '--repo', 'web'])).toContain(JSON.parse(stdout).result.content[0].text);
});

test('a hook with 11 MiB of tool results still brings the mail', async () => {
  const box = createSandbox();
  const cwd = box.repo('api');
  const { call } = await connect(box, cwd);
  box.ok(['signal', '--repo', 'web', '--to', 'api', '--verb', 'info', '--note', 'Still here']);
  const tool_calls = JSON.stringify([{ tool_name: 'Read', tool_response: 'a'.repeat(11 * 2 ** 20) }]);
  expect((await call('hook', payload('PostToolBatch', { cwd, tool_calls }))).text).toContain('Still here');
});

test('a message over the limit is dropped and shown by doctor, and the next is answered', async () => {
  const box = createSandbox();
  const child = box.start(['mcp']);
  const ping = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' });
  child.stdin.end(`${'a'.repeat(65 * 2 ** 20)}\n${ping}\n`);
  expect(JSON.parse((await child.done).stdout)).toMatchObject({ id: 1, result: {} });
  expect(box.legion(['doctor']).stdout).toContain('limit of 64 MiB');
});

test('when an upgrade migrates the store under it, it relays to the new Legion', async () => {
  const box = createSandbox();
  const cwd = box.repo('api');
  box.ok(['init']);
  const { call } = await connect(box, cwd);
  await call('reflect', { text: 'Before the upgrade' });

  const next = copyInstall(box, 'next');
  box.write('next/package.json', { type: 'module', version: '99.0.0' });
  const chunks = path.join(next.root, 'out/main/chunks');
  for (const file of fs.readdirSync(chunks).map((name) => path.join(chunks, name))) {
    const source = fs.readFileSync(file, 'utf8');
    fs.writeFileSync(
      file,
      source.replace(/\bMIGRATIONS = (\[[^\]]*)\]/, 'MIGRATIONS = $1, { sql: "CREATE TABLE later (x)" }]'),
    );
  }
  await box.start(['stats'], next).done;
  expect(box.legion(['stats']).stderr).toContain('Upgrade Legion');

  expect((await call('reflect', { text: 'After the upgrade' })).isError).toBe(false);
  expect((await call('recall', { latest: true })).text).toMatch(/After the upgrade[\s\S]*Before the upgrade/);
});
