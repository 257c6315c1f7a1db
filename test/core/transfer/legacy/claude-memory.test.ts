import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { noteOf } from '../../../../main/core/transfer/legacy/claude-memory/note.ts';
import { reposOfSlug, slugOf } from '../../../../main/core/transfer/legacy/claude-memory/place.ts';
import { createTeam, texts } from '../../../support/team.ts';
import { TOKEN } from './scene.ts';

const TOPIC = `---
name: real-database
description: "Tests: use a real database"
metadata:
  type: feedback
---

Mocks hid a broken migration.

- Start it with make db
- Reset it between tests
`;
const TEXT =
  'Tests: use a real database\n\nMocks hid a broken migration.\n\n- Start it with make db\n- Reset it between tests';
const INDEX = '# Memory index\n\n## Feedback\n- [Real database](testing.md) — no mocks\n';

async function scene() {
  const team = createTeam();
  const { box, call, core } = team;
  const api = box.repo('code/my.api');
  await call('watch.add', { path: api, name: 'api' });
  const folderOf = (checkout) => path.join(box.env.CLAUDE_CONFIG_DIR, 'projects', slugOf(checkout), 'memory');
  return {
    ...{ ...team, api, folderOf },
    save: (name, content, checkout = api) => box.write(path.join(folderOf(checkout), name), content),
    bringIn: (input) => call('transfer.claude-memory', input),
    stored: () => core.store.all('SELECT * FROM reflections'),
  };
}

test('a topic file becomes one reflection of its repo, the index none, and no file changes', async () => {
  const { save, bringIn, stored } = await scene();
  const file = save('testing.md', TOPIC);
  save('MEMORY.md', INDEX);
  fs.utimesSync(file, new Date('2026-02-01'), new Date('2026-02-01'));
  await bringIn({ 'dry-run': true });
  expect(stored()).toEqual([]);
  await bringIn();
  expect((await bringIn()).projects[0].files).toMatchObject([{ is: 'empty' }, { is: 'known' }]);
  expect(stored()).toMatchObject([
    { repo: 'api', text: TEXT, tags: 'claude-memory,feedback', created_at: '2026-02-01T00:00:00.000Z' },
  ]);
  expect([fs.readFileSync(file, 'utf8'), fs.statSync(file).mtime]).toEqual([TOPIC, new Date('2026-02-01')]);
});

test.each([
  ['CRLF', 'testing.md', TOPIC.replaceAll('\n', '\r\n')],
  ['a byte order mark', 'testing.md', `\uFEFF${TOPIC}`],
  ['other letter case', 'Testing.MD', TOPIC.replace(/^ *\w+:|feedback/gm, (key) => key.toUpperCase())],
  ['other list markers', 'testing.md', TOPIC.replaceAll('\n- ', '\n* ')],
  ['a title on top', 'testing.md', `# Notes\n\n${TOPIC}`],
  ['a plain title on top', 'testing.md', `Notes\n\n${TOPIC}`],
  ['a title over its body', 'testing.md', TOPIC.replace('Mocks', '# Testing\n\nMocks')],
  ['a folded description', 'testing.md', TOPIC.replace(/"Tests: (.*)"/, '>-\n  Tests:\n  $1')],
  ['a description without quotes', 'testing.md', TOPIC.replaceAll('"', '')],
])('a file with %s gives the same note, and is no edit', async (_how, name, content) => {
  const { save, bringIn, stored } = await scene();
  const file = save(name, content);
  await bringIn();
  fs.rmSync(file);
  save('testing.md', TOPIC);
  await bringIn();
  expect(stored()).toMatchObject([{ text: TEXT, tags: 'claude-memory,feedback' }]);
});

test.each([
  ['memory.md', '1. [A](a.md): x\n2) b.md - y\n+ **[C](./c.md)**\n', undefined],
  ['MEMORY.md', `My notes\n\n${INDEX}`, undefined],
  ['MEMORY.md', `${INDEX}\n## Build\n* Use pnpm\n`, '## Build\n- Use pnpm'],
  [
    'MEMORY.md',
    '- README.md is generated, so edit docs/intro\n',
    '- README.md is generated, so edit docs/intro',
  ],
  ['build.md', '# Build\n\n```\n* not a list\n```\n', 'Build\n\n```\n* not a list\n```'],
  ['rule.md', 'Above\n\n---\n\nBetween rules\n\n---\n', 'Above\n\n---\n\nBetween rules\n\n---'],
  ['pr.md', '---\ndescription: Fixed in #42\n---\n', 'Fixed in #42'],
  ['blank.md', '---\nname: x\n---\n\n', undefined],
])('%s with %j says %j', (name, source, text) => expect(noteOf(name, source)?.text).toBe(text));

test('an edited file becomes a later link, and a forgotten or renamed one is not added again', async () => {
  const { save, bringIn, stored, call } = await scene();
  save('testing.md', TOPIC);
  const build = save('build.md', 'Use pnpm');
  await bringIn();
  save('testing.md', `${TOPIC}- Never share it\n`);
  fs.renameSync(build, build.replace('build', 'tools'));
  await bringIn();
  const [tools, first, second] = stored();
  expect(stored()).toHaveLength(3);
  expect(second).toMatchObject({ parent_id: first.id, text: `${TEXT}\n- Never share it` });
  await call('memory.forget', { id: tools.id });
  await bringIn();
  expect(stored()).toHaveLength(2);
});

test('a file that cannot be read is named, and the others come in with secrets masked', async () => {
  const { save, bringIn, stored } = await scene();
  save('a.md', Buffer.from('café', 'latin1'));
  save('b.md', `Use ${TOKEN}`);
  expect((await bringIn()).projects[0].files[0]).toMatchObject({
    is: 'skipped',
    reason: expect.stringContaining('UTF-8'),
  });
  expect(texts(stored())).toEqual(['Use [masked GitHub token]']);
});

test('a slug that fits two repos or none is not guessed, and --repo places it for good', async () => {
  const { box, call, save, bringIn, stored, folderOf, api } = await scene();
  await call('watch.add', { path: box.repo('code/my/api'), name: 'twin' });
  save('a.md', 'Whose?');
  save('b.md', 'From an old laptop', '/Users/ana/shop');
  expect(await bringIn()).toMatchObject({
    projects: [],
    unplaced: [{ candidates: [] }, { folder: folderOf(api), candidates: ['api', 'twin'] }],
  });
  await bringIn({ path: folderOf(api), repo: 'twin' });
  await bringIn({ repo: 'shop' });
  expect(stored().map(({ repo }) => repo)).toEqual(['twin', 'shop']);
  expect((await bringIn()).unplaced).toEqual([]);
});

test('--repo leaves the other repos alone, and a checkout stands for its memory, not its own files', async () => {
  const { box, call, save, bringIn, stored, refusal } = await scene();
  const web = box.repo('web');
  await call('watch.add', { path: web });
  box.write('web/README.md', 'Not memory');
  expect(await refusal('transfer.claude-memory', { path: web })).toMatch(/^NotFound/);
  save('a.md', 'Of the API');
  await bringIn({ repo: 'web' });
  save('a.md', 'Of the web', web);
  await bringIn({ path: web });
  expect(texts(stored())).toEqual(['Of the web']);
});

test('a long slug matches by its start, and one in other case only when none is exact', () => {
  const long = `/code/${'deep/'.repeat(50)}api`;
  const known = [long, '/code/Web', '/code/web', 'C:\\code\\app'].map((folder, n) => ({
    folder,
    repo: `r${n}`,
  }));
  expect(reposOfSlug(`${slugOf(long).slice(0, 200)}-1x2y3z`, known)).toEqual(['r0']);
  expect(reposOfSlug('-code-Web', known)).toEqual(['r1']);
  expect(reposOfSlug('c--code-app', known)).toEqual(['r3']);
});
