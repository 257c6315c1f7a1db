import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createTeam } from '../../support/team.ts';

const WORKER = [process.execPath, path.join(import.meta.dirname, 'worker.ts')];
const TWELVE = Array.from({ length: 12 }, (_, n) => `agent${n}`);

/** The whole lines that a worker has printed since `ready`. */
const saidBy = (child) => child.output.stdout.split('\n').slice(1, -1);

function until(child, condition) {
  return new Promise((resolve, reject) => {
    const check = () => condition() && resolve();
    child.stdout.on('data', check);
    child.done.then(({ stderr }) => reject(new Error(`The worker ended early: ${stderr}`)));
    check();
  });
}

async function startTogether(box, argumentLists) {
  const children = argumentLists.map((args) => box.start(args, { program: WORKER }));
  await Promise.all(children.map((child) => until(child, () => child.output.stdout)));
  for (const child of children) child.stdin.write('go\n');
  return children;
}

async function expectSuccess(children) {
  for (const child of children) expect(await child.done).toMatchObject({ code: 0, stderr: '' });
}

test('twelve processes create the store and write at once, half are killed, and no acknowledged write is lost', async () => {
  const { box, core } = createTeam();
  const children = await startTogether(
    box,
    TWELVE.map((name, n) => ['write', name, n < 6 ? '100000' : '40']),
  );
  const killPoints = [
    ...(await fc.sample(fc.tuple(fc.integer({ min: 1, max: 35 }), fc.nat(6)), { seed: 9, numRuns: 6 })),
  ];
  await Promise.all(
    killPoints.map(async ([writes, delayMs], n) => {
      await until(children[n], () => saidBy(children[n]).length >= writes);
      setTimeout(() => children[n].kill('SIGKILL'), delayMs);
      expect(await children[n].done).toMatchObject({ signal: 'SIGKILL', stderr: '' });
    }),
  );
  await expectSuccess(children.slice(6));

  const column = (sql) => core.store.column(sql);
  const stored = column('SELECT id FROM reflections ORDER BY seq');
  const acknowledged = children.flatMap(saidBy);
  expect(acknowledged.length).toBeGreaterThan(6 * 40);
  expect(new Set(acknowledged).difference(new Set(stored))).toEqual(new Set());
  expect(column("SELECT key FROM changes WHERE table_name = 'reflections' ORDER BY seq")).toEqual(stored);
  expect(column("SELECT rowid FROM reflection_index('note') ORDER BY rowid")).toEqual(
    column('SELECT seq FROM reflections ORDER BY seq'),
  );
  expect(column('SELECT seq FROM posts ORDER BY seq')).toEqual(
    column("SELECT seq FROM reflections WHERE audience = 'team' ORDER BY seq"),
  );
  expect(column('SELECT id FROM reflections GROUP BY hlc ORDER BY hlc')).toEqual(stored);
  expect(column('SELECT count(*) FROM origin')).toEqual([1]);
  expect(column('PRAGMA integrity_check')).toEqual(['ok']);
});

test('of twelve processes that start just after an upgrade, one backs up and migrates, and all write', async () => {
  const { box, core, reflect, refusal } = createTeam();
  const old = await reflect('from before');
  await expectSuccess(
    await startTogether(
      box,
      TWELVE.map((name) => ['upgraded', name, '1']),
    ),
  );
  expect(core.store.number('SELECT count(*) FROM reflections')).toBe(13);

  const backups = fs
    .readdirSync(core.config.paths.backups)
    .map((name) => path.join(core.config.paths.backups, name));
  expect(backups.map((file) => fs.statSync(file).mode & 0o777)).toEqual([0o600]);
  const backup = new Database(backups[0], { readonly: true });
  const held = ['SELECT id FROM reflections', "SELECT name FROM sqlite_schema WHERE name = 'upgraded'"].map(
    (sql) => backup.prepare(sql).pluck().all(),
  );
  backup.close();
  expect(held).toEqual([[old], []]);
  // This process opened the store before the upgrade, as a running `legion mcp` would have.
  expect(await refusal('memory.reflect', { repo: 'api', text: 'late' })).toMatch(/^StoreTooNew/);
});

test('three readers of one inbox never get the same mail while others post, and miss none', async () => {
  const { box, core } = createTeam();
  const children = await startTogether(box, [
    ['write', 'api', '120'],
    ['write', 'web', '120'],
    ...Array(3).fill(['read', 'reader']),
  ]);
  await expectSuccess(children.slice(0, 2));
  const readers = children.slice(2);
  for (const reader of readers) reader.stdin.end();
  await expectSuccess(readers);
  const posted = core.store.column("SELECT id FROM reflections WHERE audience = 'team' ORDER BY id");
  expect(posted).toHaveLength(120);
  expect(readers.flatMap(saidBy).sort()).toEqual(posted);
});

test('while another process holds the write lock, reads go on, a write waits its turn, and an impatient one says why it failed', async () => {
  const { box, reflect, recall, refusal, attempt, call } = createTeam({ store: { patienceMs: 50 } });
  await reflect('cache');
  const [holder] = await startTogether(box, [['hold', 'holder']]);
  await until(holder, () => saidBy(holder).length > 0);
  const [writer] = await startTogether(box, [['write', 'web', '1']]);

  expect(await recall({ context: 'cache' })).toHaveLength(1);
  expect(await attempt('team.bullpen', { repo: 'api' })).toMatchObject({
    ok: true,
    notices: [expect.stringContaining('not marked as read')],
  });
  expect(await refusal('memory.reflect', { repo: 'api', text: 'x' })).toMatch(/^StoreBusy.*Try again/);
  expect(saidBy(writer)).toEqual([]);

  holder.kill('SIGKILL');
  await expectSuccess([writer]);
  expect(await call('repos.list')).toEqual(['api', 'web']);
});
