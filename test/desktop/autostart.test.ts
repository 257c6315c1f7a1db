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

test.each([
  ['is taken over', '', '--legion-data=/a', true],
  ['that the desktop has turned off stays off', 'Hidden=true\n', '--legion-data=/a', false],
  ['for other data is left alone', '', '--legion-data=/b', false],
])('after a move, an entry %s', (_case, more, data, isTaken) => {
  const box = createSandbox();
  const old = `Icon=/gone/app.png\nExec=/gone/legion-app --at-login ${data}\n${more}`;
  box.write('.config/autostart/legion.desktop', old);
  const entry = autostartEntry(box.env, ['/opt/legion', '--at-login', '--legion-data=/a']);
  entry.followMove();
  expect(entry.isOn()).toBe(isTaken);

  // While the install that it starts is there, a second one leaves it alone.
  entry.set(true);
  autostartEntry(box.env, ['/opt/second', '--at-login', '--legion-data=/a']).followMove();
  expect(entry.isOn()).toBe(true);
});
