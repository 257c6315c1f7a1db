import { expect, test } from 'vitest';
import { createTeam, ids } from '../../support/team.ts';

test('without a model, recall works in silence, what needs one names the fix, and the doctor says so', async () => {
  const { attempt, call, reflect, refusal } = createTeam();
  const id = await reflect('The cache key omits the locale');
  expect(await attempt('memory.recall', { repo: 'api', context: 'cache' })).toMatchObject({
    value: { reflections: [{ id, score: 1, basis: 'keyword' }] },
    notices: [],
  });
  expect(await refusal('memory.similar', { id })).toContain('legion backfill');
  expect(await refusal('memory.recall', { repo: 'api', context: 'cache', 'cosine-only': true })).toContain(
    'legion backfill',
  );
  expect(await refusal('memory.backfill')).toContain('HF_HUB_OFFLINE');
  expect((await call('setup.doctor')).find(({ name }) => name === 'model')).toMatchObject({
    status: 'warn',
    detail: expect.stringContaining('keyword only'),
  });
});

test.each([
  ['empty', {}, 'should hold tokenizer.json'],
  ['broken', { 'tokenizer.json': '{}', 'model.onnx': 'not a model' }, 'could not be loaded'],
])(
  'with a LEGION_MODEL_DIR that is %s, recall goes on by keyword and says why',
  async (_name, files, why) => {
    const { box, reflect } = createTeam();
    const id = await reflect('The cache key omits the locale');
    for (const [name, content] of Object.entries(files)) box.write(`model/${name}`, content);
    const { code, stdout, stderr } = box.legion(['recall', '--repo', 'api', '--context', 'cache'], {
      env: { LEGION_MODEL_DIR: `${box.home}/model` },
    });
    expect([code, stdout, stderr]).toEqual([0, expect.stringContaining(id), expect.stringContaining(why)]);
  },
);

test('a hit says that a later link of its chain may correct it, unless that is archived', async () => {
  const { box, call, reflect, recall } = createTeam();
  const first = await reflect('Staging listens on port 8080');
  const second = await reflect('It moved behind the proxy', { follows: first });
  const third = await reflect('Now it is 8443. The proxy is gone.', { follows: second });
  expect(box.ok(['recall', '--repo', 'api', '--context', 'staging'])).toContain(
    `\n  ↳ the last of 2 later notes in its chain may correct it: Now it is 8443. (id: ${third})`,
  );
  await call('memory.forget', { id: third, persist: true });
  const hits = await recall({ context: 'staging proxy' });
  expect(Object.fromEntries(ids(hits).map((id, n) => [id, hits[n].later?.id]))).toEqual({
    [first]: second,
    [second]: undefined,
  });
});
