import { once } from 'node:events';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { loadConfig } from '../../main/core/platform/config.ts';
import { CoreThread } from '../../main/desktop/core-thread.ts';
import { PROJECT_ROOT } from '../support/environment.ts';
import { createSandbox } from '../support/sandbox.ts';

const WORKER = pathToFileURL(path.join(PROJECT_ROOT, 'out/main/core-worker.js'));

function startThread(source) {
  const box = createSandbox();
  const setup = { config: loadConfig(box.env, null), actor: { kind: 'operator' } };
  const thread = new CoreThread(box.write('worker.mjs', source), setup);
  onTestFinished(() => thread.stop());
  return thread;
}

test('a core that dies fails the call in flight, comes back by itself and tells views to ask again', async () => {
  const thread = startThread(`
    import '${WORKER}';
    import { parentPort } from 'node:worker_threads';
    parentPort.on('message', ({ name }) => {
      if (name === 'die') throw new Error('out of luck');
    });
  `);
  expect((await thread.call('team.post', { repo: 'api', text: 'Before' })).error).toBeUndefined();
  expect((await thread.call('die', {})).error.message).toMatch(/core stopped \(out of luck\).*legion doctor/);

  for (let tables = []; !tables.includes('*'); ) [{ tables }] = await once(thread, 'change');
  expect(JSON.stringify(await thread.call('team.threads', {}))).toContain('Before');
});

test('a core that cannot load answers every call with the reason', async () => {
  const thread = startThread(`throw new Error('no SQLite for this machine');`);
  for (let attempt = 0; attempt < 3; attempt++)
    expect((await thread.call('overview.glance', {})).error.message).toContain('no SQLite for this machine');
});
