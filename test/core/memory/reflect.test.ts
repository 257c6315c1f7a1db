import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { PROJECT_ROOT } from '../../support/environment.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { createTeam } from '../../support/team.ts';

test('a reflection keeps its domain, tags, parent and branch, under a UUIDv7', async () => {
  const box = createSandbox();
  const { reflect, view } = createTeam({ box, cwd: box.repo('api', 'feat/x') });
  const parent = await reflect('first');
  const id = await reflect(' one\r\ntwo\0 \ud83d\n', {
    domain: 'Auth',
    tags: 'a, b',
    follows: parent.slice(0, 30),
  });
  expect(id).toMatch(/^[\da-f]{8}-[\da-f]{4}-7[\da-f]{3}-[\da-f]{4}-[\da-f]{12}$/);
  expect(await view(id)).toMatchObject({
    text: 'one\ntwo \uFFFD',
    domain: 'auth',
    tags: ['a', 'b'],
    parent_id: parent,
    branch: 'feat/x',
    audience: 'self',
  });
});

test.each([
  [{ text: 'x', follows: 'ffffffff' }, /^ReflectionNotFound/],
  [{ text: 'x', transcript: 't.jsonl' }, /^Usage/],
  [{ text: 'x', whoami: true, domain: 'auth' }, /^Usage/],
  [{ text: 'x', repo: ',' }, /^Usage/],
  [{ transcript: '/missing.jsonl' }, /was not found/],
])('%o is refused and stores nothing', async (input, message) => {
  const { refusal, call } = createTeam();
  expect(await refusal('memory.reflect', { repo: 'api', ...input })).toMatch(message);
  expect(await call('memory.stats')).toEqual([]);
});

describe('a near-duplicate', () => {
  const FIRST = 'Clear the vite cache after changing the tailwind config or styles go stale';
  const again = {
    repo: 'api',
    text: 'clear the Vite cache after changing the Tailwind config, or the styles get stale!',
  };

  test('is stored with a warning that names the first, or refused when strict', async () => {
    const { reflect, attempt, refusal, call } = createTeam();
    const id = await reflect(FIRST);
    expect(await refusal('memory.reflect', { ...again, 'dedupe-mode': 'strict' })).toMatch(
      new RegExp(`^NearDuplicate.*${id}`),
    );
    expect(await attempt('memory.reflect', again)).toMatchObject({
      ok: true,
      notices: [expect.stringContaining(id)],
    });
    expect(await call('memory.stats')).toMatchObject([{ count: 2 }]);
  });

  test.each([
    { 'dedupe-mode': 'off' },
    { 'dedupe-mode': 'strict', force: true },
    { 'dedupe-mode': 'strict', repo: 'web' },
    { 'dedupe-mode': 'strict', text: 'The vite cache lives under node_modules' },
  ])('is not what %o stores', async (input) => {
    const { reflect, attempt } = createTeam();
    await reflect(FIRST);
    expect(await attempt('memory.reflect', { ...again, ...input })).toMatchObject({ ok: true, notices: [] });
  });

  test.each(['Never run', "Don't run", 'Do not run'])(
    'is not a note that says "%s" instead',
    async (opening) => {
      const { reflect, attempt } = createTeam();
      const rest = 'the schema migration before deploying the billing api service to any staging cluster';
      await reflect(`Run ${rest}`);
      const opposite = { repo: 'api', text: `${opening} ${rest}`, 'dedupe-mode': 'strict' };
      expect(await attempt('memory.reflect', opposite)).toMatchObject({ ok: true, notices: [] });
    },
  );
});

describe('a transcript', () => {
  const session = path.join(PROJECT_ROOT, 'test/fixtures/transcript/33333333-3333-4333-8333-333333333333');
  const real = fs.readFileSync(`${session}.jsonl`, 'utf8');
  const line = (id, content, rest) =>
    `${JSON.stringify({ type: 'assistant', message: { id, content }, ...rest })}\n`;
  const said = (text) => [{ type: 'text', text }];

  test.each([
    ['as the client writes it', real, 'All done.'],
    [
      'of a subagent',
      fs.readFileSync(`${session}/subagents/agent-ab7ad493cbdc55e3c.jsonl`),
      'Subagent finished.',
    ],
    ['saved on Windows', `\uFEFF${real.replaceAll('\n', '\r\n')}`, 'All done.'],
    ['whose last line is half written', `${real}{"type":"assistant","mess`, 'All done.'],
    ['that ends in a tool call', real + line('m', [{ type: 'tool_use' }]), 'All done.'],
    [
      'that ends in an API error',
      real + line('m', said('Overloaded'), { isApiErrorMessage: true }),
      'All done.',
    ],
    [
      'with a message over several lines',
      real + line('m', said('One')) + line('m', said('Two')),
      'One\n\nTwo',
    ],
    [
      'of plain roles',
      '{"role":"assistant","content":"a"}\n{"role":"assistant","content":"b"}\n{"role":"user","content":"c"}',
      'b',
    ],
  ])('%s gives its last message', async (_kind, content, text) => {
    const { box, reflect, view } = createTeam();
    expect((await view(await reflect(undefined, { transcript: box.write('t.jsonl', content) }))).text).toBe(
      text,
    );
  });

  test('without an assistant message is refused with the format it should have', async () => {
    const { box, refusal } = createTeam();
    expect(await refusal('team.post', { repo: 'api', transcript: box.write('t', '[1]\nnull\n') })).toContain(
      'one JSON object a line',
    );
  });
});

test('a token is masked on every road in, with a notice, and reaches no file', async () => {
  const { box, attempt, core } = createTeam();
  const secret = 'q7'.repeat(18);
  const token = `ghp_${secret}`;
  for (const [name, input] of [
    ['memory.reflect', { repo: 'api', text: `authenticate to the registry with ${token}` }],
    ['memory.reflect', { repo: 'api', text: 'x', tags: token, domain: token }],
    [
      'memory.reflect',
      { repo: 'api', transcript: box.write('t', JSON.stringify({ role: 'assistant', content: token })) },
    ],
    ['team.post', { repo: 'api', text: token }],
    ['team.signal', { repo: 'api', to: 'all', verb: 'info', note: token, details: `key:${token}` }],
    ['team.message', { to: 'api', verb: 'info', text: token }],
    ['checkpoint.save', { repo: 'api', text: token }],
  ]) {
    expect(await attempt(name, input)).toMatchObject({
      ok: true,
      notices: [expect.stringMatching(/masked.*GitHub token/)],
    });
  }
  core.store.close();
  expect(fs.readFileSync(core.config.paths.store).includes(secret)).toBe(false);
});
