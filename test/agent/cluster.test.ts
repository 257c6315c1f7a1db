import { expect, onTestFinished, test } from 'vitest';
import { CLIENT, clientEnvironment, missingClient } from '../support/claude.ts';
import { createMachines } from '../support/machines.ts';
import { bash, startModelApi } from '../support/model-api.ts';
import { missingNats } from '../support/nats.ts';
import { skipWhen } from '../support/requires.ts';
import { eventually } from '../support/wakes.ts';

skipWhen(missingClient() ?? missingNats);

test('the real client is woken on one of two machines, and its answer wakes the asker on a third', async () => {
  const api = await startModelApi(({ text, results }) =>
    text.includes('You were woken in web') && results.length === 0
      ? bash('legion signal --to api --verb answer --note "Port 8443"')
      : 'Done.',
  );
  onTestFinished(api.close);
  const { desk, a, b, start, released } = await createMachines(
    { desk: { repos: ['api'] }, a: { repos: ['web'] }, b: { repos: ['web'] } },
    { agent_command: [CLIENT], pass_env: ['ANTHROPIC_API_KEY'], permission_mode: 'default' },
  );
  const envs = [desk, a, b].map(({ name, box, folders }) => {
    const env = clientEnvironment(box, { url: api.url, trusted: Object.values(folders) });
    box.ok(['init']);
    return [name, env];
  });
  await start(Object.fromEntries(envs));
  desk.box.ok(['signal', '--repo', 'api', '--to', 'web', '--verb', 'question', '--note', 'Which port?']);

  await desk.ended(1, 'api');
  await released();
  await eventually(async () => (await desk.history()).length >= 2);
  expect(await desk.history()).toMatchObject([
    { agent: 'web', host: expect.stringMatching(/^[ab]$/), state: 'done', outcome: 'productive', depth: 1 },
    { agent: 'api', host: 'desk', state: 'done', depth: 2 },
  ]);
  expect(api.turns.find(({ text }) => text.includes('You were woken in api')).text).toContain('Port 8443');
  expect(await desk.pending('web')).toEqual([]);
});
