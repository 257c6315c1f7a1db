import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { findResident } from '../../main/core/watch/resident.ts';
import { createSandbox, LEGION } from '../support/sandbox.ts';
import { createWakes, eventually } from '../support/wakes.ts';

const notes = (count) =>
  Array.from({ length: count }, (_, n) =>
    JSON.stringify({ repo: 'api', text: `Note ${n} ${'word '.repeat(100)}` }),
  ).join('\n');

/** Two `legion mcp` processes that post without a break. `stop` gives every id that they were told. */
async function startWriters(box) {
  const written = [];
  let isStopped = false;
  const writers = ['api', 'web'].map(async (repo) => {
    const client = new Client({ name: 'test', version: '0' });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [LEGION, 'mcp'], env: box.env }),
    );
    onTestFinished(() => client.close());
    while (!isStopped) {
      const { content, isError } = await client.callTool({
        name: 'post',
        arguments: { repo, text: `Post ${written.length}` },
      });
      expect(isError, content[0].text).toBeFalsy();
      written.push(content[0].text.match(/[0-9a-f-]{36}/)[0]);
    }
  });
  const goOn = (from = written.length) =>
    Promise.race([eventually(() => written.length > from + 20), ...writers]);
  await goOn();
  async function stop() {
    await goOn();
    isStopped = true;
    await Promise.all(writers);
    return written;
  }
  return { written, stop };
}

/** The ids of the posts in a file, which has to be sound and fully indexed. */
function postsIn(file) {
  const db = new Database(file, { readonly: true });
  onTestFinished(() => db.close());
  const one = (sql) => db.prepare(sql).pluck().get();
  expect(one('PRAGMA integrity_check')).toBe('ok');
  expect(one('SELECT count(*) FROM reflection_index_docsize')).toBe(one('SELECT count(*) FROM reflections'));
  return new Set(db.prepare('SELECT id FROM reflections JOIN posts USING (seq)').pluck().all());
}

async function finished(box, args) {
  const { code, stdout, stderr } = await box.start([...args, '--json']).done;
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

test('an export can be piped into an import, which reports by kind', () => {
  const [from, to] = [createSandbox(), createSandbox()];
  from.ok(['import', '-'], { input: notes(2) });
  from.ok(['post', '--repo', 'api', '--text', 'Hello']);
  const input = from.ok(['export']);
  expect(to.ok(['import', '-', '--dry-run'], { input })).toMatch(/^Would import[\s\S]*Nothing changed/);
  expect(to.ok(['import', '-'], { input })).toMatch(/reflections +2 added\n +posts +1 added/);
  expect(to.json(['import', '-'], { input }).total).toMatchObject({ added: 0 });
  expect(from.json(['export', '--output', 'all.jsonl'])).toMatchObject({
    file: path.join(from.home, 'all.jsonl'),
  });
  expect(to.legion(['import', '-'], { input: `${notes(1)}\n{` })).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('line 2'),
  });
});

test('an export whose reader has had enough ends quietly', async () => {
  const box = createSandbox();
  box.ok(['import', '-'], { input: notes(3000) });
  const child = box.start(['export']);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await child.done).toMatchObject({ code: 0, stderr: '' });
});

test('an import and a backup beside writers lose nothing, and the backup has all that came before it', async () => {
  const box = createSandbox();
  const { written, stop } = await startWriters(box);
  expect((await finished(box, ['import', box.write('notes.jsonl', notes(5000))])).total.added).toBe(5000);
  const before = [...written];
  const backup = await finished(box, ['backup']);
  const all = await stop();
  const saved = postsIn(backup.path);
  expect(before.filter((id) => !saved.has(id))).toEqual([]);
  expect(postsIn(path.join(box.data, 'legion.sqlite'))).toEqual(new Set(all));
  expect(box.ok(['backup', '--list'])).toContain(backup.name);
});

test('a restore under writers and a daemon puts each write in the old store or the new, and all go on', async () => {
  const { box, core, call, signal, events } = createWakes();
  box.start(['daemon', '--port', '0']);
  const { pid } = await eventually(() => findResident(core.config.paths));
  box.ok(['backup']);
  const { stop } = await startWriters(box);
  const { previous } = await finished(box, ['doctor', '--restore', 'latest']);
  const all = await stop();
  const [old, present] = [postsIn(previous), postsIn(core.config.paths.store)];
  expect([...old, ...present].sort()).toEqual(all.toSorted());
  expect(Math.min(old.size, present.size)).toBeGreaterThan(0);

  await call('watch.resume');
  await signal('web', 'api', 'question', { note: 'Still there?' });
  await eventually(() => events('start').length > 0);
  expect(findResident(core.config.paths).pid).toBe(pid);
});

test('processes that have a corrupt store open write to the restored one', async () => {
  const box = createSandbox();
  const file = path.join(box.data, 'legion.sqlite');
  box.ok(['backup']);
  // A page that the writers never touch, so that they go on until the file is replaced.
  const db = new Database(file);
  const page = db.prepare("SELECT rootpage FROM sqlite_schema WHERE name = 'mirrored_pages'").pluck().get();
  db.close();
  fs.writeFileSync(file, fs.readFileSync(file).fill('garbage', (page - 1) * 4096, page * 4096));

  const { written, stop } = await startWriters(box);
  expect((await finished(box, ['doctor', '--restore', 'latest'])).previous).toMatch(/unreadable$/);
  // Each writer may have had one post under way.
  const from = written.length + 2;
  const later = (await stop()).slice(from);
  const present = postsIn(file);
  expect(later.filter((id) => !present.has(id))).toEqual([]);
  expect(present.has(written[0])).toBe(false);
});
