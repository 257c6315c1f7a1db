import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { payload } from '../../support/hooks.ts';
import { startHub } from '../../support/hub.ts';
import { missingModel, NOTES, VITE_QUERY } from '../../support/model.ts';
import { skipWhen } from '../../support/requires.ts';
import { createSandbox } from '../../support/sandbox.ts';

skipWhen(missingModel());

async function withHub() {
  const [box, hub] = [createSandbox(), await startHub()];
  const legion = (...args) => box.start(args, { env: hub.env }).done;
  const id = box.ok(['reflect', '--repo', 'api', '--text', NOTES.vite]);
  const finds = async () =>
    (await legion('recall', '--repo', 'api', '--context', VITE_QUERY)).stdout.includes(id);
  return { box, hub, legion, finds, weights: path.join(box.data, 'model/onnx/model_quantized.onnx') };
}

test('init fetches the model with progress, once; a dry run, a search and a hook never do', async () => {
  const { box, hub, legion, finds } = await withHub();
  await legion('init', '--dry-run');
  const hook = box.start(['hook'], { env: hub.env });
  hook.stdin.end(JSON.stringify(payload('UserPromptSubmit', { cwd: box.repo('api'), prompt: VITE_QUERY })));
  await hook.done;
  expect([await finds(), hub.requests]).toEqual([false, []]);

  expect((await legion('init')).stderr).toContain('Fetching Xenova/all-MiniLM-L6-v2: 24 of 24 MB');
  expect(await finds()).toBe(true);
  await legion('init');
  expect(hub.requests).toHaveLength(3);
});

test.each(['cut', 'altered', 'refused'])(
  'a download that is %s fails backfill and not init, leaves nothing, and is tried again',
  async (fault) => {
    const { hub, legion, finds, weights } = await withHub();
    hub.fault = fault;
    expect(await legion('backfill')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('could not be fetched'),
    });
    expect(await legion('init')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('by keyword for now'),
    });
    expect(fs.readdirSync(path.dirname(weights))).toEqual([]);
    hub.fault = null;
    expect((await legion('backfill')).stdout).toContain('embedded 1 reflection with');
    expect(await finds()).toBe(true);
  },
);

test.each([
  ['half there', (file) => fs.truncateSync(file, 10_000_000)],
  ['of the right size and wrong', (file) => fs.writeFileSync(file, Buffer.alloc(fs.statSync(file).size))],
])('a model that is %s is never used, and is fetched again', async (_name, damage) => {
  const { legion, finds, weights } = await withHub();
  await legion('backfill');
  damage(weights);
  expect(await finds()).toBe(false);
  await legion('backfill');
  expect(await finds()).toBe(true);
});
