import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { spawn } from '@lydell/node-pty';
import { expect, onTestFinished, test } from 'vitest';
import { CLIENT, clientEnvironment, missingClient } from '../support/claude.ts';
import { createCore } from '../support/core.ts';
import { startModelApi } from '../support/model-api.ts';
import { skipWhen } from '../support/requires.ts';
import { createSandbox } from '../support/sandbox.ts';

skipWhen(missingClient());

test("in a terminal, the client shows the user's status line and the chip, and a sample is stored", async () => {
  const { box, core } = createCore({ box: createSandbox({ homeName: 'Ana María' }) });
  const cwd = box.repo('api');
  const config = box.env.CLAUDE_CONFIG_DIR;
  box.write(path.join(config, 'settings.json'), {
    statusLine: { type: 'command', command: 'grep -q session_id && echo "my-own-line-in-$0"' },
  });
  box.ok(['init']);

  const api = await startModelApi(['Done.']);
  const client = spawn(CLIENT, ['--permission-mode', 'dontAsk', 'Go on.'], {
    cwd,
    cols: 120,
    rows: 40,
    env: { ...box.env, ...clientEnvironment(box, { url: api.url, trusted: [cwd] }) },
  });
  let screen = '';
  client.onData((data) => {
    screen += data;
  });
  const exited = new Promise((resolve) => client.onExit(resolve));
  onTestFinished(async () => {
    client.kill('SIGTERM');
    await exited;
    await api.close();
  });

  const patience = { timeout: 45_000 };
  await expect
    .poll(() => core.store.get('SELECT * FROM usage_samples WHERE effective_tokens > 0'), patience)
    .toMatchObject({ effective_tokens: 120, model: expect.stringContaining('claude-') });
  await expect
    .poll(() => stripVTControlCharacters(screen), patience)
    .toMatch(/my-own-line-in-\/bin\/sh[\s\S]*🟢.*next.?turn/);
});
