import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { seedDemo } from '../../../main/core/demo/seed.ts';
import { indexDrift } from '../../../main/core/memory/search-index.ts';
import { EXEMPT_COLUMNS, NAME_COLUMNS, SPECIAL_COLUMNS } from '../../../main/core/upkeep/rename/columns.ts';
import { agent } from '../../support/core.ts';
import { createTeam, ids } from '../../support/team.ts';
import { createWork, pass, unsure } from '../../support/work.ts';

const RENAME = { from: 'api', to: 'Billing' };

const columnsOf = ({ store }) =>
  store.all(`SELECT t.name AS "table", c.name AS "column" FROM pragma_table_list t, pragma_table_info(t.name) c
    WHERE t.schema = 'main' AND t.type IN ('table', 'virtual') AND t.name NOT LIKE 'sqlite_%'`);

test('every column that may hold a name is renamed, or is declared exempt', () => {
  const { core } = createTeam();
  const suspect =
    /(^|_)(repo|agent|persona|owner|author|actor|recipient|sender|assignee|member|name|from)s?(_id|_name)?$|^to$|_by$/;
  const columns = columnsOf(core).map(({ table, column }) => [table, column, `${table}.${column}`]);
  const handled = [
    ...Object.entries(NAME_COLUMNS).flatMap(([table, own]) =>
      Object.keys(own).map((one) => `${table}.${one}`),
    ),
    ...SPECIAL_COLUMNS,
  ];
  const forgotten = columns.filter(
    ([table, column, full]) =>
      suspect.test(column) && !handled.includes(full) && !EXEMPT_COLUMNS[full] && !EXEMPT_COLUMNS[table],
  );
  expect(forgotten, 'list these in main/core/upkeep/rename/columns.ts').toEqual([]);
  expect(columns.map(([, , full]) => full)).toEqual(expect.arrayContaining(handled));
});

test('in the sample team, the old name is left only in what was written, logged or announced', async () => {
  const { core, box, call } = createTeam();
  await seedDemo(core, path.join(box.home, 'sample'));
  core.store.write((tx) => tx.run("UPDATE sessions SET state = 'ended'"));
  const holders = () =>
    columnsOf(core)
      .filter(({ table, column }) =>
        core.store.number(
          `SELECT count(*) FROM ${table} WHERE "${column}" IN ('api', 'agent:api')
             OR "${column}" LIKE '%"api"%' OR "${column}" LIKE '%legion://api/%'`,
        ),
      )
      .map(({ table, column }) => `${table}.${column}`);
  const log = () => core.store.all('SELECT * FROM audit_log ORDER BY seq');
  const before = log();
  expect(holders().length).toBeGreaterThan(12);

  await call('upkeep.rename', { from: 'api', to: 'gateway' });
  const written =
    /^(audit_log\.|changes\.key|document_revisions\.payload|documents\.surface|\w+\.(tags|labels|domain)$)/;
  // A peer's list of its repos is its own to change, once the rename has reached it.
  expect(holders().filter((column) => !written.test(column))).toEqual(['peers.announcement']);
  expect(log()).toEqual([...before, expect.objectContaining({ action: 'rename', target_ref: 'api' })]);
});

test('memory is found under the new name, archived or not, and can still be erased', async () => {
  const { core, reflect, recall, call } = createTeam();
  const [live, archived] = [await reflect('cache zzqxjkv'), await reflect('cache two')];
  await call('memory.forget', { id: archived, persist: true });
  await reflect('cache three', { repo: 'web' });
  await call('upkeep.rename', RENAME);
  expect(ids(await recall({ repo: 'billing', context: 'cache' }))).toEqual([live]);
  expect(ids(await recall({ repo: 'billing', context: 'cache', archives: true }))).toEqual([archived]);
  expect(await recall({ context: 'cache', 'include-archives': true })).toEqual([]);
  expect(await call('repos.list')).toEqual(['Billing', 'web']);

  // Enough text for the index to be rebuilt and not edited in place.
  await reflect('filler '.repeat(40_000), { repo: 'billing' });
  await call('upkeep.rename', { from: 'billing', to: 'ledger' });
  expect(ids(await recall({ repo: 'ledger', context: 'cache' }))).toEqual([live]);
  await call('memory.forget', { id: live });
  expect(fs.readFileSync(core.config.paths.store).includes('qxjkv')).toBe(false);
  expect(indexDrift(core)).toBe(0);
});

test('mail follows: nothing arrives twice, no ask comes back, and the text stays', async () => {
  const { signal, inbox, pending, call } = createTeam();
  await signal('web', 'api', 'question', { note: 'answered' });
  await inbox('api');
  await signal('api', 'web', 'answer');
  const open = await signal('web', 'api', 'request', { note: 'open' });
  await call('upkeep.rename', RENAME);
  expect(await inbox('billing')).toMatchObject([
    { id: open, recipient: 'billing', text: '@api request -- open' },
  ]);
  expect(ids(await pending('billing'))).toEqual([open]);
  expect(await pending('api')).toEqual([]);
});

test('issues keep their gates, and tasks, schedules and budgets their meaning', async () => {
  const { file, verify, call, waiting } = createWork();
  const [proved, routed] = [await file('It works'), await file('It is fast')];
  await verify(proved, pass('It works'));
  await verify(routed, unsure('It is fast'));
  const task = await call('tasks.create', { from: 'web', to: 'api', text: 'Next', after: `api#${routed}` });
  await call('schedules.create', {
    repo: 'web',
    name: 'Daily',
    cron: '09:00',
    command: '@api request -- ask api',
  });
  await call('autonomy.gate', { repo: 'api', kind: 'self-accept', cost: 3 });

  await call('upkeep.rename', RENAME);
  expect(await call('issues.close', { repo: 'billing', number: proved }, agent('billing'))).toMatchObject({
    how: 'verified',
  });
  expect(await waiting()).toMatchObject([{ repo: 'Billing', url: `legion://Billing/issues/${routed}` }]);
  expect(await call('board.card', { id: task.id })).toMatchObject({
    repo: 'Billing',
    waits_for: [expect.stringContaining(`Billing#${routed}`)],
  });
  expect(await call('schedules.list')).toMatchObject([{ command: '@billing request -- ask api' }]);
  expect((await call('autonomy.status', { repo: 'billing' })).budgets).toMatchObject([{ spent: 3 }]);
});

describe('watch.toml', () => {
  const source = `# The team\r\n[[repos]]\r\n  name = "api" # it's "ours"\r\nworkdir = "/srv/api"\r\n\r\n[[repos]]\r\nname = "jobs"\r\nworkdir = "/srv/jobs"\r\nagent = "api" # shared\r\n`;

  test.each([
    ['with comments', source],
    ['inline', '# The team\nrepos = [{ name = "api", workdir = "/srv/api" }]\n'],
  ])('%s changes only in the name', async (_kind, text) => {
    const { box, core, call } = createTeam();
    const file = box.write(core.config.paths.watchToml, text);
    expect(await call('upkeep.rename', RENAME)).toMatchObject({ watch_toml: true, merged: false });
    expect(fs.readFileSync(file, 'utf8')).toBe(text.replaceAll('"api"', '"Billing"'));
  });

  test('an agent is renamed without its repos, and a repo without its agent', async () => {
    const { watch, signal, inbox, call } = createTeam();
    watch({ api: 'agent = "backend"', jobs: 'agent = "backend"' });
    await signal('web', 'backend', 'info');
    await inbox('api');
    const waiting = [
      await signal('web', 'backend', 'info', { note: 'two' }),
      await signal('web', 'api', 'info'),
    ];
    await call('upkeep.rename', { from: 'backend', to: 'core' });
    await call('upkeep.rename', RENAME);
    expect(await call('watch.list')).toMatchObject([
      { name: 'Billing', agent: 'core' },
      { name: 'jobs', agent: 'core' },
    ]);
    expect(ids(await inbox('jobs'))).toEqual(waiting);
  });

  test('and the store are both left as they were when the rename fails half way', async () => {
    const { box, core, reflect, recall, refusal } = createTeam();
    const file = box.write(core.config.paths.watchToml, source);
    const id = await reflect('cache');
    core.store.write((tx) =>
      tx.run("CREATE TRIGGER fault BEFORE INSERT ON audit_log BEGIN SELECT raise(ABORT, 'fault'); END"),
    );
    expect(await refusal('upkeep.rename', RENAME)).toContain('fault');
    expect(fs.readFileSync(file, 'utf8')).toBe(source);
    expect(ids(await recall({ context: 'cache' }))).toEqual([id]);
  });
});

test('a merge keeps the mail that either side had not read, and the spend of both', async () => {
  const { signal, post, inbox, call } = createTeam();
  await post('api', 'joined');
  await post('billing', 'joined too');
  await inbox('api');
  const unread = await signal('web', 'api', 'info', { note: 'unread' });
  await signal('web', 'billing', 'info', { note: 'read' });
  await post('web', 'a musing that one side has read');
  await inbox('billing');
  for (const repo of ['api', 'billing']) await call('autonomy.gate', { repo, kind: 'self-accept', cost: 2 });

  expect(await call('upkeep.rename', RENAME)).toMatchObject({ to: 'billing', merged: true });
  expect(ids(await inbox('billing'))).toEqual([unread]);
  expect((await call('autonomy.status')).budgets).toMatchObject([{ repo: 'billing', spent: 4 }]);
});

test.each([
  ['an unknown source', { from: 'nobody' }, () => {}, 'No repo or agent is called'],
  ['a reserved source', { from: 'operator' }, () => {}, 'reserved'],
  ['a reserved target', { to: 'all' }, () => {}, 'reserved'],
  ['the same name', { to: 'api' }, () => {}, 'already'],
  ['a live session', {}, (team) => team.session('s1', 'api'), 'live session'],
  ['two entries', {}, (team) => team.watch({ api: '', billing: '' }), 'an entry for each'],
  ['another agent', {}, (team) => team.watch({ api: '', web: 'agent = "billing"' }), 'two agents'],
  ['a group', {}, (team) => team.watch({ web: 'broadcast_tags = ["billing"]' }), 'name of a group'],
  [
    'two identities',
    {},
    (team) => team.reflect('me', { repo: 'api,billing', whoami: true }),
    'each has an identity',
  ],
  ['one number twice', {}, (team) => team.create({ repo: 'billing' }), 'local issue or pull request #1'],
  ['issues on GitHub', {}, (team) => team.watch({ billing: 'github = "acme/billing"' }), 'would be hidden'],
  [
    'a live wake',
    {},
    ({ core }) =>
      core.store.write((tx) =>
        tx.run(`INSERT INTO wake_attempts (id, agent, repo, mode, depth, signal_ids, state, created_at)
          VALUES ('w1', 'api', 'api', 'pty', 1, '[]', 'running', '2026-01-01')`),
      ),
    'legion watch stop api',
  ],
])('%s is refused, audited, and changes nothing', async (_kind, input, arrange, reason) => {
  const team = createWork();
  await team.create();
  await arrange(team);
  expect(await team.refusal('upkeep.rename', { ...RENAME, ...input })).toContain(reason);
  expect(team.trail().at(-1)).toBe('operator rename rejected');
  expect(await team.card(1)).toMatchObject({ repo: 'api' });
});

test('an agent may not rename', async () => {
  const { reflect, refusal } = createTeam();
  await reflect('one');
  expect(await refusal('upkeep.rename', RENAME, agent('api'))).toMatch(/^OperatorOnly/);
});

test('from the command line, a checkout answers to its new name, in a new spelling too', () => {
  const { box } = createTeam();
  const cwd = box.repo('api');
  box.ok(['reflect', '--text', 'cache'], { cwd });
  expect(box.ok(['rename', '--from', 'api', '--to', 'billing'])).toMatch(
    /^renamed api to billing\n.*reflections: 1/s,
  );
  expect(box.json(['rename', '--from', 'billing', '--to', 'Billing'])).toMatchObject({ merged: false });
  expect(box.json(['recall', '--latest'], { cwd })).toMatchObject({ reflections: [{ repo: 'Billing' }] });
});
