import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { BANNER_BYTES, renderBanner } from '../../../main/core/memory/banner.ts';
import { forAll } from '../../support/property.ts';
import { createTeam, ids } from '../../support/team.ts';

const idOf = (n) => `id${n}`.padEnd(36, '-');
const bannerOf = (texts, repo = 'api') =>
  renderBanner({
    repo,
    domain: 'workflow',
    reflections: texts.map((text, n) => ({ id: idOf(n), repo, text, chained: n % 3 === 2 })),
  });

test('a long root leaves room for the short rules after it, and says how to fetch its rest', () => {
  const banner = bannerOf(['word '.repeat(480), 'Test first', 'No force pushes']);
  expect(banner).toContain(
    `... (id: ${idOf(0)})\n  ↳ truncated -- full text: \`legion recall --repo api --id ${idOf(0)}\``,
  );
  expect(banner).toContain(`- Test first (id: ${idOf(1)})\n- No force pushes (id: ${idOf(2)})`);
  expect(Buffer.byteLength(banner)).toBeGreaterThan(BANNER_BYTES - 20);
});

test.each([
  ['gist', `One. Two.\n\n${'x'.repeat(3000)}`, '- One. Two. (id'],
  ['card', `One. ${'x'.repeat(3000)}\n\nTwo`, '- One. (id'],
])('a root that is too long falls to its %s', (_tier, text, entry) => {
  expect(bannerOf([text])).toContain(entry);
});

test('any roots fit in 2 KB of whole characters, the first always, and the dropped are counted', async () => {
  const text = fc
    .tuple(fc.constantFrom('a', '缓', '😀', 'So. '), fc.integer({ min: 1, max: 900 }))
    .map(([unit, count]) => unit.repeat(count));
  await forAll(
    fc.array(text, { minLength: 1, maxLength: 30, size: 'max' }),
    fc.constantFrom('api', '😀'.repeat(100)),
    (texts, repo) => {
      const banner = bannerOf(texts, repo);
      expect(Buffer.byteLength(banner)).toBeLessThanOrEqual(BANNER_BYTES);
      expect(banner.isWellFormed()).toBe(true);
      expect(banner).toContain(idOf(0));
      expect(banner.match(/\(id: /g).length + Number(/and (\d+) more/.exec(banner)?.[1] ?? 0)).toBe(
        texts.length,
      );
    },
  );
});

test.each([
  ['memory.reflect', { whoami: true }],
  ['memory.reflect', { whoami: true, force: true }],
  ['memory.reflect', { domain: 'Identity', 'dedupe-mode': 'off' }],
  ['team.post', { domain: 'identity' }],
])('%s with %o cannot give a repo a second identity root', async (name, input) => {
  const { reflect, refusal, call } = createTeam();
  const root = await reflect('I own payments', { whoami: true });
  const foreign = await reflect('I own the site', { repo: 'web', whoami: true });
  for (const follows of [undefined, foreign, await reflect('A lesson')]) {
    expect(await refusal(name, { repo: 'api', text: 'I am new', follows, ...input })).toContain(
      `--follows ${root}`,
    );
  }
  expect(ids((await call('memory.whoami', { repo: 'api' })).reflections)).toEqual([root]);
});

test('whoami lists the live root and not its links, and an archived root makes way for a new one', async () => {
  const { reflect, call } = createTeam();
  const whoami = async () => (await call('memory.whoami', { repo: 'api' })).reflections;
  const old = await reflect('I own payments', { whoami: true });
  await reflect('And refunds', { whoami: true, follows: old });
  expect(await whoami()).toMatchObject([{ id: old, chained: true }]);
  await call('memory.forget', { id: old, persist: true });
  expect(await whoami()).toEqual([]);
  const fresh = await reflect('I own billing', { whoami: true });
  expect(await whoami()).toMatchObject([{ id: fresh, chained: false }]);
});

test('whatami lists the newest workflow roots, up to its limit', async () => {
  const { reflect, call } = createTeam();
  const rules = [];
  for (const text of ['one', 'two', 'three']) rules.unshift(await reflect(text, { domain: 'workflow' }));
  await reflect('I own payments', { whoami: true });
  expect(ids((await call('memory.whatami', { repo: 'api', limit: 2 })).reflections)).toEqual(
    rules.slice(0, 2),
  );
});
