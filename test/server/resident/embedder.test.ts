import fs from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { meaningSocket } from '../../../main/core/meaning/ask.ts';
import { countPending } from '../../../main/core/meaning/records.ts';
import { startHub } from '../../support/hub.ts';
import { missingModel, NOTES, VITE_QUERY, WITH_MODEL } from '../../support/model.ts';
import { skipWhen } from '../../support/requires.ts';
import { LEGION } from '../../support/sandbox.ts';
import { createWakes, eventually } from '../../support/wakes.ts';

skipWhen(missingModel());

const RECALL = ['recall', '--repo', 'api', '--context', `${VITE_QUERY} after a deploy`, '--explain'];

test('the daemon fetches the model and embeds new notes unasked', async () => {
  const [team, hub] = [createWakes(), await startHub()];
  await team.reflect(NOTES.vite);
  await team.daemon({ env: hub.env });
  await eventually(() => countPending(team.core) === 0);
  await team.post('web', NOTES.webhook);
  await eventually(() => team.core.store.number('SELECT count(*) FROM embeddings') === 2);
});

test('a command ranks the same through the daemon as by itself, also once that has been killed', async () => {
  const team = createWakes();
  for (const text of Object.values(NOTES)) await team.reflect(text);
  const daemon = await team.daemon({ env: WITH_MODEL });
  await eventually(() => fs.existsSync(meaningSocket(team.paths)));
  // This command has no model of its own, so the cosines are the daemon's.
  const warm = team.box.ok(RECALL);
  expect(warm).toContain('[cosine 0.');
  daemon.kill('SIGKILL');
  await daemon.done;
  expect(team.box.ok(RECALL, { env: WITH_MODEL })).toBe(warm);
});

test('with no daemon, `legion mcp` searches by meaning and still never loads the model', async () => {
  const team = createWakes();
  const id = await team.reflect(NOTES.vite);
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [LEGION, 'mcp'],
    env: { ...team.box.env, ...WITH_MODEL },
  });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const { content } = await client.callTool({
    name: 'recall',
    arguments: { repo: 'api', context: VITE_QUERY },
  });
  expect(content[0].text).toContain(id);
  expect(fs.readFileSync(`/proc/${transport.pid}/maps`, 'utf8')).not.toContain('onnxruntime');
});
