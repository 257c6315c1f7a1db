import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parsePage } from '../../../main/core/memory/identity/frontmatter.ts';
import { agent } from '../../support/core.ts';
import { loadSpy } from '../../support/loaded.ts';
import { createTeam, ids, texts } from '../../support/team.ts';

const page = (matter, body = 'Body') => `---\n${matter}\n---\n${body}\n`;

describe('frontmatter', () => {
  test.each([
    ['author: Keeper', ['Keeper']],
    ['author: "Keeper" # the usual', ['Keeper']],
    ["Author: [Keeper, 'Night Shift']", ['Keeper', 'Night Shift']],
    ['authors:\n- Keeper\n- name: Scout\n  url: /scout', ['Keeper', 'Scout']],
    ['author: Keeper <keeper@example.invalid>, Scout', ['Keeper', 'Scout']],
    ['author: "[[Keeper]]"', ['Keeper']],
    ['author: >-\n  Night\n  Shift', ['Night Shift']],
    ['author: 007', ['007']],
    ['author: @keeper', ['@keeper']],
    ['owner: &me Keeper\nauthor: *me', ['Keeper']],
    ['title: Retries: a history\nauthor:\n  - Keeper\n  - Scout\ntags: [a', ['Keeper', 'Scout']],
    ["import Page from './page.astro';\nconst author = 'Keeper';", ['Keeper']],
    ['review:\n  author: Scout\nsummary: |\n  author: Scout', []],
    ['author:', []],
    ['just words', []],
  ])('%j names %j', (matter, authors) => {
    expect(parsePage(page(matter))).toEqual({ authors, body: 'Body' });
  });

  test('a byte order mark and CRLF are fine, and only a block at the top counts', () => {
    expect(parsePage(`\uFEFF${page('author: Keeper', 'One\n---\nTwo').replaceAll('\n', '\r\n')}`)).toEqual({
      authors: ['Keeper'],
      body: 'One\n---\nTwo',
    });
    expect(parsePage(`Intro\n${page('author: Keeper')}`)).toBeNull();
    expect(parsePage('---\nauthor: Keeper\n')).toBeNull();
  });
});

describe('gather', () => {
  const GATHER = { repo: 'api', 'vault-repo': 'vault', byline: 'Keeper, Night Shift' };

  test("gives the vault's bylined pages, tracked or not, and what other agents have said", async () => {
    const { box, watch, reflect, attempt } = createTeam();
    const vault = box.repo('vault');
    for (const name of ['tracked.md', 'deleted.md'])
      box.write(`vault/${name}`, page('author: keeper', 'Tracked'));
    box.git(vault, 'add', '.');
    fs.rmSync(`${vault}/deleted.md`);
    box.write('vault/notes/né w.MDX', page('author: [Scout, Night Shift]', 'Untracked'));
    box.write('vault/.gitignore', 'drafts/');
    for (const name of ['vault/drafts/ignored.md', 'vault/plain.txt', 'outside.md'])
      box.write(name, page('author: Keeper'));
    fs.symlinkSync(`${box.home}/outside.md`, `${vault}/link.md`);
    box.write('vault/other.md', page('author: Keeper of Keys'));
    box.write('vault/huge.md', page('author: Keeper', 'x'.repeat(2 ** 20)));
    box.write('vault/latin.md', Buffer.from(page('author: Keeper', 'café'), 'latin1'));
    watch({ vault: '', api: 'agent = "backend"', jobs: 'agent = "backend"' });
    await reflect('Keeper of the api, by its own word', { repo: 'api,jobs' });
    const said = await reflect('Keeper answers quickly', { repo: 'web' });

    const { value, notices } = await attempt('identity.gather', GATHER);
    expect(value).toEqual({
      repo: 'api',
      vault_repo: 'vault',
      bylines: ['Keeper', 'Night Shift'],
      claimed: [
        { repo: 'vault', path: 'notes/né w.MDX', byline: 'Night Shift', body: 'Untracked' },
        { repo: 'vault', path: 'tracked.md', byline: 'Keeper', body: 'Tracked' },
      ],
      given: [{ id: said, repo: 'web', text: 'Keeper answers quickly', score: expect.any(Number) }],
    });
    expect(notices).toContainEqual(expect.stringMatching(/2 files: huge\.md.*1 MiB.*latin\.md.*UTF-8/));
  });

  test('reads a folder outside git, and keeps to its limits', async () => {
    const { box, watch, reflect, attempt } = createTeam();
    for (let n = 0; n < 9; n++) box.write(`vault/a/${n}.md`, page('author: Keeper', 'x'.repeat(1_000_000)));
    box.write('vault/node_modules/readme.md', page('author: Keeper'));
    watch({ vault: '' });
    for (let n = 0; n < 20; n++) await reflect(`Keeper did thing ${n}`, { repo: 'web', force: true });
    const { value, notices } = await attempt('identity.gather', GATHER);
    expect([value.claimed.length, value.given.length]).toEqual([8, 15]);
    expect(notices).toContainEqual(expect.stringContaining('a/8.md (it would take the total over 8 MiB)'));
  });

  test('says what to do about an unknown vault, and names the authors when none matches', async () => {
    const { box, watch, refusal } = createTeam();
    expect(await refusal('identity.gather', GATHER)).toContain('legion watch add <path> --name vault');
    box.write('vault/one.md', page('author: Scout'));
    watch({ vault: '' });
    expect(await refusal('identity.gather', GATHER)).toContain('Its authors are Scout');
  });
});

describe('apply', () => {
  const applying = (manifest, rest) => ({ repo: 'api', manifest: JSON.stringify(manifest), ...rest });
  const NEW = { root: 'New root', chain: ['New one', 'New two'] };

  async function createIdentity() {
    const team = createTeam();
    const first = await team.reflect('first self', { whoami: true });
    const leftover = await team.reflect('leftover self', { whoami: true, follows: first });
    await team.call('memory.forget', { id: first, persist: true });
    const root = await team.reflect('second self', { whoami: true });
    const link = await team.reflect('linked self', { whoami: true, follows: root });
    const roots = async (repo = 'api') => ids((await team.call('memory.whoami', { repo })).reflections);
    const rows = () => team.core.store.all('SELECT * FROM reflections');
    return { ...team, first, root, live: [leftover, root, link], roots, rows };
  }

  test('backs up, retires every old link, and stores one chain', async () => {
    const { core, call, reflect, recall, first, live, roots } = await createIdentity();
    const other = await reflect('another self', { repo: 'web', whoami: true });
    const { new_ids, retired_ids, backup_path } = await call('identity.apply', applying(NEW), agent('api'));

    expect(retired_ids).toEqual(live);
    expect([await roots(), await roots('web')]).toEqual([[new_ids[0]], [other]]);
    expect(await call('memory.chain', { id: new_ids[2] })).toMatchObject(
      ['New root', 'New one', 'New two'].map((text, depth) => ({ text, depth, domain: 'identity' })),
    );
    expect(ids(await recall({ context: 'self' })).filter((id) => !new_ids.includes(id))).toEqual([]);
    expect(backup_path).toMatch(/identity-backups.identity-backup-api-[0-9a-f-]{36}\.json$/);
    const backup = JSON.parse(fs.readFileSync(backup_path, 'utf8'));
    expect([ids(backup), texts(backup)[0]]).toEqual([[first, ...live], 'first self']);
    expect(core.store.all("SELECT actor, outcome FROM audit_log WHERE action = 'replace-identity'")).toEqual([
      { actor: 'agent:api', outcome: 'success' },
    ]);
  });

  test('can be undone, and forgetting the old root then points at the backup', async () => {
    const { call, notices, root, roots } = await createIdentity();
    const { new_ids, retired_ids } = await call('identity.apply', applying(NEW));
    for (const id of new_ids) await call('memory.forget', { id, persist: true });
    for (const id of retired_ids) await call('memory.restore', { id });
    expect(await roots()).toEqual([root]);
    expect(await notices('memory.forget', { id: root })).toEqual([
      expect.stringContaining('identity-backups'),
    ]);
  });

  test('a dry run says what would happen, and writes nothing', async () => {
    const { core, call, live, rows } = await createIdentity();
    const before = rows();
    expect(await call('identity.apply', applying(NEW, { 'dry-run': true }))).toEqual({
      would_retire: live,
      would_create: 3,
      backup_path: expect.stringContaining(core.config.paths.identityBackups),
    });
    expect([rows(), fs.existsSync(core.config.paths.identityBackups)]).toEqual([before, false]);
  });

  test('a failure at the last link, or of the backup, leaves the old identity whole', async () => {
    const { box, core, refusal, rows } = await createIdentity();
    const before = rows();
    const blocker = box.write(core.config.paths.identityBackups, '');
    expect(await refusal('identity.apply', applying(NEW))).toContain('could not be backed up');
    fs.rmSync(blocker);
    core.store.write((tx) =>
      tx.run(`CREATE TRIGGER fault BEFORE INSERT ON reflections WHEN new.text = 'New two'
        BEGIN SELECT raise(ABORT, 'fault'); END`),
    );
    expect(await refusal('identity.apply', applying(NEW))).toContain('fault');
    expect(rows()).toEqual(before);
  });

  test.each([
    [[], 'must be an object'],
    [{ chain: ['x'] }, '"root" to be a string'],
    [{ root: ' \n' }, 'not empty'],
    [{ root: 'é'.repeat(1025) }, '2050 bytes'],
    [{ root: 'x', chain: 'y' }, 'a list of strings'],
    [{ root: 'x', chain: ['y', 3] }, 'entry 2 of "chain"'],
    [{ root: 'x', chain: ['WHAT I AM: a linter'] }, '"what I am" in entry 1'],
    [{ root: 'x', chains: ['y'] }, 'the key "chains"'],
  ])('the manifest %# is refused', async (manifest, reason) => {
    const { refusal, root, roots } = await createIdentity();
    expect(await refusal('identity.apply', applying(manifest))).toContain(reason);
    expect(await roots()).toEqual([root]);
  });

  test("an agent cannot change another's identity or the operator's, by any verb", async () => {
    const { call, refusal, watch, first, root, roots } = await createIdentity();
    for (const [name, input] of [
      ['identity.apply', applying(NEW)],
      ['identity.apply', applying(NEW, { repo: 'operator' })],
      ['memory.forget', { id: root }],
      ['memory.forget', { id: root, persist: true }],
      ['memory.retag', { id: root, 'set-domain': 'none' }],
      ['memory.restore', { id: first }],
    ]) {
      for (const caller of ['web', null])
        expect(await refusal(name, input, agent(caller))).toMatch(/^OperatorOnly/);
    }
    expect(await roots()).toEqual([root]);
    watch({ api: 'agent = "backend"', web: 'agent = "backend"' });
    expect((await call('identity.apply', applying(NEW), agent('web'))).new_ids).toHaveLength(3);
  });
});

describe('the command', () => {
  test('gathers from a checkout that is not watched, and applies a file, even twice at once', async () => {
    const { box } = createTeam();
    box.ok(['reflect', '--text', 'known'], { cwd: box.repo('vault') });
    box.write('vault/me.md', page('author: Keeper'));
    const generate = ['whoami', '--generate', '--repo', 'team/api'];
    const gathered = JSON.parse(
      box.ok([...generate, '--vault-repo', 'vault', '--byline', 'Keeper', '--limit', '1']),
    );
    expect(gathered.claimed).toMatchObject([{ path: 'me.md' }]);

    const file = box.write('identity.json', `\uFEFF{"root": "${'x'.repeat(2048)}"}\r\n`);
    const runs = await Promise.all(
      [1, 2].map(() => box.start([...generate, '--apply', '--from-file', file]).done),
    );
    const [last] = runs.map(({ stdout }) => JSON.parse(stdout)).filter((run) => run.retired_ids.length === 1);
    expect(ids(box.json(['whoami', '--repo', 'team/api']).reflections)).toEqual(last.new_ids);
    expect(loadSpy(box, box.legion, 'YAMLParseError')(['whoami', '--repo', 'api'])).toBe(false);
  });

  test.each([
    ['--generate', 2, '--vault-repo is required'],
    ['--generate --vault-repo vault', 2, '--byline is required'],
    ['--generate --apply', 2, '--from-file is required'],
    ['--apply', 2, '--apply goes only with --generate'],
    ['--byline Keeper', 2, '--byline goes only with --generate'],
    ['--generate --vault-repo vault --byline Keeper --dry-run', 2, '--dry-run goes only with'],
    ['--generate --apply --from-file missing.json', 1, 'Could not read missing.json'],
    ['--generate --apply --manifest {root', 1, 'line 1, column 2'],
  ])('`whoami %s` exits %i', (line, code, cause) => {
    expect(createTeam().box.legion(['whoami', '--repo', 'api', ...line.split(' ')])).toEqual({
      code,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  });
});
