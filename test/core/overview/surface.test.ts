import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../../main/core/platform/clock.ts';
import { createTeam, ids, texts } from '../../support/team.ts';

test("surface shows five posts, other repos' three most boosted notes, and each grown chain once", async () => {
  const { post, reflect, call } = createTeam();
  for (let n = 0; n < 6; n++) await post('web', `post ${n}`);
  for (const [repo, boosts] of [
    ['api', 5],
    ['web', 2],
    ['web', 4],
    ['cli', 3],
    ['cli', 1],
  ]) {
    const id = await reflect(`${boosts}x`, { repo });
    for (let n = 0; n < boosts; n++) await call('memory.boost', { id });
  }
  const tip = await reflect('c', { follows: await reflect('b', { follows: await reflect('a') }) });
  const { posts, high_value, chains } = await call('overview.surface', { repo: 'api' });
  expect(texts(posts)).toEqual([5, 4, 3, 2, 1].map((n) => `post ${n}`));
  expect(texts(high_value)).toEqual(['4x', '3x', '2x']);
  expect(ids(chains)).toEqual([tip]);
});

test('dates apply to all three parts, and replace the window of a day', async () => {
  const { post, reflect, call, advance } = createTeam();
  const counts = async (dates) => {
    const { posts, high_value, chains } = await call('overview.surface', { repo: 'api', ...dates });
    return [posts.length, high_value.length, chains.length];
  };
  await post('web', 'post');
  await call('memory.boost', { id: await reflect('b', { repo: 'web', follows: await reflect('a') }) });
  advance(25 * HOUR);
  expect(await counts({})).toEqual([0, 1, 0]);
  advance(3 * DAY);
  expect(await counts({ since: '7d' })).toEqual([1, 1, 1]);
  expect(await counts({ since: '1d' })).toEqual([0, 0, 0]);
});
