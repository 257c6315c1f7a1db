import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLIENT, clientEnvironment, missingClient } from '../support/claude.ts';
import { PROJECT_ROOT } from '../support/environment.ts';
import { bash, startModelApi } from '../support/model-api.ts';
import { skipWhen } from '../support/requires.ts';
import { LEGION } from '../support/sandbox.ts';
import { createWakes } from '../support/wakes.ts';

skipWhen(missingClient());

/** The answer is whatever port the agent was told of, so that it has to come from memory. */
function model({ text, results }) {
  if (!text.includes('You were woken in shop') || results.length > 0) return 'Done.';
  return bash(
    `legion signal --to till --verb answer --note "It is ${/listens on port (\d+)/.exec(text)?.[1]}"`,
  );
}

test('the guide works as it is written, with the real client', async () => {
  const guide = fs.readFileSync(path.join(PROJECT_ROOT, 'docs/guide.md'), 'utf8');
  const blocks = [...guide.matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block);
  const settings = { agent_command: [CLIENT], pass_env: ['ANTHROPIC_API_KEY'], permission_mode: 'default' };
  const { box, call, daemon, ended } = createWakes({ repos: {}, settings });
  fs.symlinkSync(LEGION, path.join(box.bin, 'legion'));
  const api = await startModelApi(model);
  onTestFinished(api.close);
  const trusted = ['shop', 'till'].map((name) => path.join(box.home, 'legion-tour', name));
  const env = clientEnvironment(box, { url: api.url, trusted });
  const next = () => box.start([blocks.shift()], { program: ['bash', '-c'] }).done;
  const succeeds = (text = '') => ({ code: 0, stdout: expect.stringContaining(text) });

  expect(await next()).toMatchObject(succeeds('till'));
  const resident = await daemon({ env });
  expect(await next()).toMatchObject(succeeds('the proxy has 443'));
  expect(await next()).toMatchObject(succeeds());
  expect(await ended(2)).toMatchObject({ agent: 'till', state: 'done' });
  expect(await next()).toMatchObject(succeeds('It is 8443'));
  resident.kill();

  expect(await next()).toMatchObject(succeeds());
  expect(await next()).toMatchObject({ code: 1, stderr: expect.stringContaining('operator') });
  const [{ id }] = await call('approvals.list');
  box.ok(['approvals', 'approve', id]);
  expect(await next()).toMatchObject(succeeds('close-issue'));
  expect(await next()).toMatchObject(succeeds());
  expect([blocks, await call('watch.list')]).toEqual([[], []]);
});
