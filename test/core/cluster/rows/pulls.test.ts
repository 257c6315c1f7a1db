import { expect, test } from 'vitest';
import { createNode, createPair, meet } from '../../../support/nodes.ts';
import { createPulls } from '../../../support/pulls.ts';

test("a pull request's head is not set back by a stale branch elsewhere, and is checked there once fetched", async () => {
  const [a, b] = [createNode(await createPulls('local')), createNode(await createPulls('local'))];
  const { number, head } = await a.open();
  const fetch = (into) => b.git('fetch', '-q', a.clone.folder, `${head}:${into}`);
  fetch(head);
  const newer = await a.push({ 'more.txt': 'text\n' });
  await a.pr('view', number);
  await meet(a, b);

  expect(await b.pr('view', number)).toMatchObject({ headSha: newer });
  expect(await b.refused('merge', number)).toMatch(/does not have .* run `git fetch` here/);
  fetch(`refs/remotes/origin/${head}`);
  await b.pr('checks', number);
  expect(await b.pr('view', number)).toMatchObject({ headSha: newer, rollup: 'passing' });

  b.git('switch', '-q', '-C', head, newer);
  const newest = b.clone.commit({ 'last.txt': 'text\n' });
  await b.pr('view', number);
  await meet(a, b);
  expect(await a.pr('view', number)).toMatchObject({ headSha: newest });
});

test('a merge stands against a later close', async () => {
  const [a, b] = await createPair(await createPulls('local'));
  const { number } = await a.open();
  await meet(a, b);
  await a.pr('merge', number);
  await b.call('pulls.close', b.on(number));
  await meet(a, b);
  expect(await b.conflicts()).toEqual(['state: closed < merged']);
});
