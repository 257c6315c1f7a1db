import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { liveSessions } from '../../../main/core/agents/sessions.ts';
import { DAY, HOUR, MINUTE } from '../../../main/core/platform/clock.ts';
import { changeReader } from '../../../main/core/store/follow.ts';
import { tryLock } from '../../../main/core/store/lock.ts';
import { MIGRATIONS } from '../../../main/core/store/migrations/index.ts';
import { backUpDaily } from '../../../main/core/transfer/backups/daily.ts';
import { attemptFiles, liveAttempts } from '../../../main/core/watch/attempts.ts';
import { keepDailyBackups } from '../../../main/server/resident/backups.ts';
import { Journal } from '../../../main/server/resident/journal.ts';
import { fillLog, tamper } from '../../support/audit.ts';
import { ids, texts } from '../../support/team.ts';
import { createMover } from '../../support/transfer.ts';
import { API } from '../../support/work.ts';

function overwrite(file, offset, length = 4096) {
  const descriptor = fs.openSync(file, 'r+');
  fs.writeSync(descriptor, Buffer.alloc(length, 'garbage'), 0, length, offset);
  fs.closeSync(descriptor);
}

/** Where the first page of the reflections lies in the file, which is then closed. */
function closeAtReflections({ store }) {
  const page = store.number("SELECT rootpage FROM sqlite_schema WHERE name = 'reflections'");
  store.close();
  return (page - 1) * 4096;
}

const addLiveWake = (core) =>
  tamper(
    core,
    `INSERT INTO wake_attempts (id, agent, repo, mode, depth, signal_ids, state, created_at)
     VALUES ('wake', 'api', 'api', 'pty', 1, '[]', 'running', '2026-01-01T00:00:00.000Z')`,
  );

describe('a backup', () => {
  test('is one private file, in a folder or under a name, and replaces nothing', async () => {
    const { box, call, refusal } = createMover();
    const own = await call('backups.take');
    expect(fs.statSync(own.path).mode & 0o777).toBe(0o600);
    expect(fs.readdirSync(path.dirname(own.path))).toEqual([own.name]);
    expect(await call('backups.list')).toEqual([own]);
    expect(path.dirname((await call('backups.take', { destination: box.home })).path)).toBe(box.home);
    await call('backups.take', { destination: '~/mine.sqlite' });
    expect(await refusal('backups.take', { destination: '~/mine.sqlite' })).toMatch(/is there already/);
    expect(await refusal('backups.take', { destination: '~/gone/' })).toMatch(/There is no folder/);
  });

  test('of a corrupt store, or one that is stopped, leaves no file', async () => {
    const { core, reflect, refusal } = createMover();
    await reflect('A note');
    await expect(backUpDaily(core, AbortSignal.abort())).rejects.toThrow();
    overwrite(core.config.paths.store, closeAtReflections(core));
    expect(await refusal('backups.take')).toMatch(/^StoreCorrupt.*no backup was kept/);
    expect(fs.readdirSync(core.config.paths.backups)).toEqual([]);
  });

  test('is taken once a day, and only the daily ones past seven are dropped', async () => {
    const { core, call, advance } = createMover();
    const manual = await call('backups.take');
    const taken = [];
    for (let day = 0; day < 9; day++) {
      advance(DAY + HOUR);
      taken.unshift((await backUpDaily(core)).name);
      expect(await backUpDaily(core)).toBeNull();
    }
    expect((await call('backups.list')).map(({ name }) => name)).toEqual([...taken.slice(0, 7), manual.name]);
  });

  test('by the resident process waits out its first minute, and is then looked at hourly', async () => {
    const { core, call } = createMover();
    const [waits, log] = [[], []];
    const wait = (ms, signal) =>
      new Promise((resolve) => {
        waits.push({ ms, resolve });
        signal.addEventListener('abort', resolve);
      });
    const stop = keepDailyBackups(core, new Journal((line) => log.push(line)), wait);
    expect(await call('backups.list')).toEqual([]);
    waits[0].resolve();
    await vi.waitUntil(() => waits.length === 2, 30_000);
    await stop();
    expect(waits.map(({ ms }) => ms)).toEqual([MINUTE, HOUR]);
    expect(log).toEqual([expect.stringContaining((await call('backups.list'))[0].path)]);
  });

  test('is asked for by the doctor once work has gone three days without one', async () => {
    const { call, reflect, advance } = createMover();
    const status = async () => (await call('setup.doctor')).find(({ name }) => name === 'backups').status;
    await reflect('A note');
    expect(await status()).toBe('ok');
    advance(4 * DAY);
    expect(await status()).toBe('warn');
    await call('backups.take');
    expect(await status()).toBe('ok');
  });
});

describe('a restore', () => {
  test("and the doctor do not take another process's write for corruption", async () => {
    const { box, call, reflect } = createMover();
    await reflect('Ours');
    await call('backups.take');
    await createMover({ box }).reflect('Theirs');
    expect((await call('setup.doctor')).find(({ name }) => name === 'store').status).toBe('ok');
    expect((await call('backups.restore', { restore: 'latest' })).previous).toMatch(/\.sqlite$/);
  });

  test('goes back under a new origin with wakes paused, is audited, and can be undone', async () => {
    const team = createMover();
    const { box, core, call, reflect, recall } = team;
    const other = createMover({ box });
    const before = await reflect('Note from before');
    fillLog(core, 2);
    team.session('past', 'api');
    addLiveWake(core);
    await call('backups.take');
    tamper(core, "UPDATE sessions SET state = 'ended'");
    team.session('present', 'api');
    fillLog(core, 2);
    const after = await other.reflect('Note from after', { force: true });
    const origin = core.store.column('SELECT id FROM origin');
    const newest = core.store.number('SELECT max(seq) FROM reflections');
    const changes = changeReader(other.core.store);
    changes();

    const { previous } = await call('backups.restore', { restore: 'latest' });
    expect(ids(await other.recall({ context: 'note' }))).toEqual([before]);
    expect(changes().tables).toContain('*');
    expect(core.store.column('SELECT id FROM origin')).not.toEqual(origin);
    expect([liveAttempts(core), ids(liveSessions(core)), team.isPaused()]).toEqual([[], ['present'], true]);
    expect(team.trail().at(-1)).toBe('operator restore-backup success');
    expect(await call('audit.verify')).toMatchObject({ intact: true, rows: 4 });
    await other.reflect('Something else');
    expect(core.store.number('SELECT max(seq) FROM reflections')).toBeGreaterThan(newest);
    expect(core.store.column('PRAGMA integrity_check')).toEqual(['ok']);

    await call('backups.restore', { restore: path.basename(previous) });
    expect(ids(await recall({ context: 'note' })).sort()).toEqual([before, after].sort());
  });

  test.each([
    ['header', () => 0],
    ['rows', (offset) => offset],
  ])('mends a store with garbage over its %s, as the doctor advises', async (_name, place) => {
    const team = createMover();
    const { core, call, reflect, recall } = team;
    const id = await reflect('A note');
    team.session('past', 'api');
    await call('backups.take');
    overwrite(core.config.paths.store, place(closeAtReflections(core)));
    const broken = fs.readFileSync(core.config.paths.store);
    const { fix } = (await call('setup.doctor')).find(({ name }) => name === 'store');
    expect(fix).toContain('legion doctor --restore latest');

    const { previous } = await call('backups.restore', { restore: 'latest' });
    expect(fs.readFileSync(previous).equals(broken)).toBe(true);
    expect([ids(await recall({ context: 'note' })), liveSessions(core)]).toEqual([[id], []]);
    expect(fs.statSync(core.config.paths.store).mode & 0o777).toBe(0o600);
  });

  test('fires no trigger, and leaves each in place', async () => {
    const sql = `CREATE TABLE a_seen (seq INTEGER); CREATE TABLE z_seen (seq INTEGER);
      CREATE TRIGGER see AFTER INSERT ON reflections BEGIN
        INSERT INTO a_seen VALUES (new.seq); INSERT INTO z_seen VALUES (new.seq);
      END`;
    const { core, call, reflect, count } = createMover();
    for (const statement of sql.split(/; *\n? *(?=CREATE)/)) tamper(core, statement);
    await reflect('Before');
    await call('backups.take');
    await call('backups.restore', { restore: 'latest' });
    await reflect('After');
    expect([count('a_seen'), count('z_seen')]).toEqual([2, 2]);
  });

  test('works with no store at all, and migrates a backup of an older format', async () => {
    const old = createMover({ store: { migrations: MIGRATIONS.slice(0, 2) } });
    fillLog(old.core, 1);
    const { path: file } = await old.call('backups.take');
    const original = fs.readFileSync(file);
    const { call, create } = createMover();
    expect(await call('backups.restore', { restore: file })).toMatchObject({ previous: null });
    expect(await create()).toBe(1);
    expect(await call('audit.verify')).toMatchObject({ intact: true, rows: 4 });
    expect(fs.readFileSync(file).equals(original)).toBe(true);
  });

  test('refuses a backup that is missing, damaged, foreign or newer, and changes nothing', async () => {
    const { box, core, call, refusal, reflect, recall } = createMover();
    const of = (restore) => refusal('backups.restore', { restore });
    expect(await of('latest')).toMatch(/There is no backup in/);
    await reflect('A note');
    const [damaged, short] = [
      await call('backups.take'),
      await call('backups.take', { destination: box.home }),
    ];
    overwrite(damaged.path, closeAtReflections(core));
    fs.truncateSync(short.path, 50_000);
    const newer = createMover({ store: { migrations: [...MIGRATIONS, { name: 'next', sql: 'SELECT 1' }] } });

    expect(await of('latest')).toMatch(/is damaged/);
    expect(await of(short.path)).toMatch(/is damaged/);
    expect(await of(box.write('notes.txt', 'Not a database. '.repeat(20)))).toMatch(/is no backup/);
    expect(await of(box.write('empty', ''))).toMatch(/not a backup of this Legion/);
    expect(await of((await newer.call('backups.take')).path)).toMatch(/^StoreTooNew/);
    expect(await of('~/none')).toMatch(/There is no backup called/);
    expect(texts(await recall({ context: 'note' }))).toEqual(['A note']);
    expect(await call('backups.list')).toHaveLength(1);
  });

  test("is the operator's, and waits for a woken agent", async () => {
    const { core, call, refusal, trail } = createMover();
    await call('backups.take');
    expect(await refusal('backups.restore', { restore: 'latest' }, API)).toMatch(/^OperatorOnly/);
    addLiveWake(core);
    const lock = tryLock(attemptFiles(core.config.paths, 'wake').lock);
    expect(await refusal('backups.restore', { restore: 'latest' })).toMatch(/legion watch stop api/);
    lock.release();
    expect(trail()).toEqual(['agent:api restore-backup rejected']);
  });
});
