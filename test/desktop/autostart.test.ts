import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { autostartEntry, execLine } from '../../main/desktop/autostart.ts';
import { createSandbox } from '../support/sandbox.ts';

test.each([
  ['/opt/legion', '/opt/legion'],
  ['/home/Ana María/legion', '"/home/Ana María/legion"'],
  ['100%f', '"100%%f"'],
  ['a"b', String.raw`"a\\"b"`],
  ['$HOME', String.raw`"\\$HOME"`],
  ['a\\b', String.raw`"a\\\\b"`],
  ['a\nHidden=true', String.raw`"a\nHidden=true"`],
])('the word %j is written as %s', (word, written) => {
  expect(execLine([word])).toBe(`Exec=${written}`);
});

test('an entry is on only for its own command, and not once the desktop has turned it off', () => {
  const { home } = createSandbox();
  const env = { XDG_CONFIG_HOME: path.join(home, 'config') };
  const entry = autostartEntry(env, ['/opt/legion']);
  expect(entry.isOn()).toBe(false);
  entry.set(true);
  expect([entry.isOn(), autostartEntry(env, ['/opt/other']).isOn()]).toEqual([true, false]);
  fs.appendFileSync(path.join(home, 'config/autostart/legion.desktop'), 'Hidden=true\n');
  expect(entry.isOn()).toBe(false);
});
