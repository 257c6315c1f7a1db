import { expect, test } from 'vitest';
import { createSandbox } from '../../support/sandbox.ts';

test('watch add, list and remove say what they did, under a home with a space and an accent', () => {
  const box = createSandbox({ homeName: 'Ana María' });
  const cwd = box.repo('code/service');
  expect(box.ok(['watch', 'add', '.', '--name', 'api', '--agent', 'backend'], { cwd })).toBe(
    `added: api -> ${cwd}`,
  );
  expect(box.ok(['watch', 'add', cwd])).toBe('already present: api');
  expect(box.ok(['watch', 'list'])).toBe(`api\t${cwd} (agent: backend)`);
  expect(box.ok(['watch', 'remove', 'api'])).toBe('removed: api');
  expect(box.ok(['watch', 'remove', 'api'])).toBe('not found: api');
  expect(box.ok(['watch', 'list'])).toBe('no repos in watch.toml');
});

test('adds from several processes at once all land in the file', async () => {
  const box = createSandbox();
  const names = ['a', 'b', 'c', 'd'];
  await Promise.all(
    names.map((name) => box.repo(name)).map((folder) => box.start(['watch', 'add', folder]).done),
  );
  expect(
    box
      .json(['watch', 'list'])
      .map(({ name }) => name)
      .sort(),
  ).toEqual(names);
});
