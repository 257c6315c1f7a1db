import { describe, expect, test } from 'vitest';
import { actorOfProcess } from '../../../main/core/agents/actor.ts';
import { agent } from '../../support/core.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { createTeam, ids } from '../../support/team.ts';

test('a call is about the repo it names, else LEGION_REPO, else its session, else its folder', async () => {
  const box = createSandbox();
  const cwd = box.repo('folder');
  const [plain, pinned] = [{}, { LEGION_REPO: 'pinned' }].map((env) => createTeam({ box, cwd, env }));
  const session = plain.session('s1', 'session');
  const repoOf = async (team, input, actor) => (await team.call('memory.whoami', input, actor)).repo;
  expect(await repoOf(pinned, { repo: 'named' }, session)).toBe('named');
  expect(await repoOf(pinned, {}, session)).toBe('pinned');
  expect(await repoOf(plain, {}, session)).toBe('session');
  expect(await repoOf(plain, {})).toBe('folder');
});

test.each([
  ['API', 'api'],
  ['Éclair', 'éclair'],
  ['My Repo', 'my-repo'],
])('%s and %s are one repo, under its first spelling', async (first, second) => {
  const { reflect, call } = createTeam();
  await reflect('one', { repo: first });
  await reflect('two', { repo: second });
  expect(await call('memory.stats')).toMatchObject([{ repo: first, count: 2 }]);
});

test('a write to several repos stores once in each, and goes on past a failure', async () => {
  const { stored, failures } = await createTeam().call('memory.reflect', { repo: 'a, all ,b,A', text: 'x' });
  expect(stored.map(({ repo }) => repo)).toEqual(['a', 'b']);
  expect(failures).toEqual([{ repo: 'all', message: expect.stringContaining('reserved') }]);
});

describe('outside any repo', () => {
  const outside = () => {
    const box = createSandbox();
    return createTeam({ box, cwd: box.home });
  };

  test('a person reads and writes on the bullpen as the operator', async () => {
    const { call, signal, pending } = outside();
    const ask = await signal('api', 'operator', 'question');
    for (const name of ['overview.status', 'team.needs', 'team.pending', 'overview.surface']) {
      expect((await call(name)).repo).toBe('operator');
    }
    expect(ids((await call('team.inbox')).mail)).toEqual([ask]);
    expect(await call('team.unread')).toEqual({ unread: 1, tasks: 0 });
    expect(ids((await call('team.bullpen')).posts)).toEqual([ask]);
    expect(await call('team.unread')).toEqual({ unread: 0, tasks: 0 });
    expect((await call('team.post', { text: 'hello' })).stored[0].repo).toBe('operator');
    await call('team.signal', { to: 'api', verb: 'answer' });
    expect(await pending('operator')).toEqual([]);
  });

  test.each([
    ['memory.reflect', { text: 'x' }],
    ['memory.recall', { latest: true }],
    ['checkpoint.save', { text: 'x' }],
  ])('%s still needs a repo', async (name, input) => {
    expect(await outside().refusal(name, input)).toMatch(/^Usage: .*--repo/);
  });

  test.each([
    ['team.post', { text: 'x' }],
    ['team.signal', { to: 'web', verb: 'info' }],
    ['team.inbox', {}],
  ])('%s does not make an agent the operator', async (name, input) => {
    expect(await outside().refusal(name, input, agent('api'))).toMatch(/^Usage: .*--repo/);
  });
});

describe("the operator's name", () => {
  const refusals = (core) => core.store.all("SELECT actor FROM audit_log WHERE outcome = 'rejected'");

  test.each([
    'operator',
    'OPERATOR',
    'meatbag',
    '@MeatBag',
    ' operator: ',
    'operator :',
    'ｏｐｅｒａｔｏｒ',
    'oper\u200bator',
  ])('an agent cannot write or take mail as %j by any verb, and each try is audited', async (repo) => {
    const { core, refusal, call } = createTeam();
    const tries = [
      ['memory.reflect', { text: 'x' }],
      ['team.post', { text: 'x' }],
      ['team.post', { text: '@self x' }],
      ['team.signal', { to: 'web', verb: 'decision' }],
      ['checkpoint.save', { text: 'x' }],
      ['team.inbox', {}],
      ['team.bullpen', {}],
      ['team.markRead', {}],
    ];
    for (const [name, input] of tries) {
      expect(await refusal(name, { ...input, repo }, agent('api')), name).toMatch(/^OperatorOnly/);
    }
    expect(refusals(core)).toEqual(tries.map(() => ({ actor: 'agent:api' })));
    expect(await call('memory.stats')).toEqual([]);
  });

  test("nor through a list of repos, LEGION_REPO or the window's message", async () => {
    const { core, call, refusal } = createTeam({ env: { LEGION_REPO: 'meatbag' } });
    const written = await call('team.post', { repo: 'api,operator', text: 'x' }, agent('api'));
    expect(written).toMatchObject({ stored: [{ repo: 'api' }], failures: [{ repo: 'operator' }] });
    expect(await refusal('team.post', { text: 'x' }, agent('api'))).toMatch(/^OperatorOnly/);
    expect(await refusal('team.message', { to: 'web', verb: 'info', text: 'x' }, agent('api'))).toMatch(
      /^OperatorOnly/,
    );
    expect(refusals(core)).toHaveLength(3);
  });

  test('an agent cannot delete, archive or retag what the operator wrote', async () => {
    const { core, post, refusal, view } = createTeam();
    const id = await post('meatbag', 'No deploys on Friday');
    for (const [name, input] of [
      ['memory.forget', {}],
      ['memory.forget', { persist: true }],
      ['memory.retag', { 'set-domain': 'x' }],
    ]) {
      expect(await refusal(name, { id, ...input }, agent('api'))).toMatch(/^OperatorOnly/);
    }
    expect(await view(id)).toMatchObject({ repo: 'operator', domain: null, archived_at: null });
    expect(refusals(core)).toHaveLength(3);
  });

  test("no repo, persona or group can be given it, so no agent gets the operator's mail", async () => {
    const { box, refusal, watch } = createTeam();
    const path = box.repo('api');
    expect(await refusal('watch.add', { path, name: 'Operator' })).toContain('reserved');
    expect(await refusal('watch.add', { path, agent: 'meatbag' })).toContain('reserved');
    watch({ api: 'broadcast_tags = ["operator"]' });
    expect(await refusal('team.inbox', { repo: 'api' })).toMatch(/^BadConfig/);
  });

  test.each([
    [{}, { kind: 'operator' }],
    [{ CLAUDE_CODE_SESSION_ID: 'unknown' }, { kind: 'operator' }],
    [{ CLAUDE_CODE_SESSION_ID: 'known' }, agent('api', 'known')],
    [{ LEGION_AGENT: 'web' }, agent('web')],
    [{ LEGION_AGENT: 'operator' }, agent('operator')],
  ])('a process with %o acts as %o', (env, actor) => {
    const { core, session } = createTeam({ env });
    session('known', 'api');
    expect(actorOfProcess(core)).toEqual(actor);
  });
});
