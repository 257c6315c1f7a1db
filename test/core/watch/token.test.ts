import { once } from 'node:events';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { agentsToken } from '../../../main/core/watch/token.ts';
import { createCore } from '../../support/core.ts';

test('the token is made once, for its owner alone, and anew when its file is deleted', () => {
  const { paths } = createCore().core.config;
  const token = agentsToken(paths);
  expect(token).toMatch(/^[0-9a-f]{64}$/);
  expect(agentsToken(paths)).toBe(token);
  if (process.platform !== 'win32') expect(fs.statSync(paths.token).mode & 0o777).toBe(0o600);
  fs.rmSync(paths.token);
  expect(agentsToken(paths)).not.toBe(token);
});

test('an emptied file is an error, never an empty token', () => {
  const { box, core } = createCore();
  box.write(core.config.paths.token, '\n');
  expect(() => agentsToken(core.config.paths)).toThrow(/daemon\.token holds no token\. Delete it/);
});

test('processes that make it at once agree on one', async () => {
  const { box } = createCore();
  const source = new URL('../../../main/core/watch/token.ts', import.meta.url);
  // Many files, so that the processes meet on some of them.
  const script = `import { agentsToken } from '${source}';
    const data = process.env.LEGION_DATA_DIR;
    console.error('ready');
    process.stdin.on('end', () => {
      for (let n = 0; n < 100; n++) console.log(agentsToken({ data, token: data + '/token-' + n }));
    }).resume();`;
  const program = [process.execPath, '--input-type=module', '-e', script];
  const children = [1, 2, 3].map(() => box.start([], { program }));
  await Promise.all(children.map(({ stderr }) => once(stderr, 'data')));
  for (const { stdin } of children) stdin.end();
  const outputs = (await Promise.all(children.map(({ done }) => done))).map(({ stdout }) => stdout);
  expect(outputs[0]).toMatch(/^([0-9a-f]{64}\n){100}$/);
  expect(new Set(outputs).size).toBe(1);
  expect(fs.readdirSync(box.data).filter((name) => name.endsWith('.tmp'))).toEqual([]);
});
