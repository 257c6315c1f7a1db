import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import pty from '@lydell/node-pty';
import { describe, expect, onTestFinished, test } from 'vitest';
import { suggest } from '../../cli/completion/suggest.ts';
import { FAMILIES } from '../../cli/families.ts';
import { parametersOf } from '../../cli/parameters.ts';
import { skipWhen } from '../support/requires.ts';
import { createSandbox, LEGION } from '../support/sandbox.ts';
import { createTeam } from '../support/team.ts';
import { eventually } from '../support/wakes.ts';

const commands = (await Promise.all(FAMILIES.map(({ load }) => load()))).flatMap((one) => one.commands);

function offered(line) {
  const found = suggest(line.split(' '), commands, () => ['api', 'web']);
  return found === 'files' ? found : found.map(({ value }) => value);
}

test.each([
  ['recal', ['recall']],
  ['-v recal', ['recall']],
  ['help recal', ['recall']],
  ['approvals re', ['reject']],
  ['bp --musi', ['--musings']],
  ['recall --repo ', ['api', 'web']],
  ['recall --repo=w', ['--repo=web']],
  ['recall --latest --lat', []],
  ['recall --context ', []],
  ['post --text recal', []],
  ['pr merge --strategy s', ['squash']],
  ['completions z', ['zsh']],
  ['import ', 'files'],
  ['issue create --body-file ', 'files'],
  ['nonsense x', []],
])('`legion %s` and Tab offers %j', (line, values) => {
  expect(offered(line)).toEqual(values);
});

test('every command and each of its flags can be reached', () => {
  for (const command of commands) {
    expect(offered(command.name)).toContain(command.name.split(' ').at(-1));
    const flags = parametersOf(command).filter(({ positional, isSynonym }) => !positional && !isSynonym);
    expect(offered(`${command.name} -`)).toEqual(
      expect.arrayContaining(flags.map(({ name }) => `--${name}`)),
    );
  }
});

test('a Tab creates no data directory', () => {
  const box = createSandbox();
  expect(box.ok(['__complete', 'recal'])).toMatch(/^recall\t\w/);
  expect(box.ok(['__complete', 'recall', '--repo', ''])).toBe('');
  expect(fs.existsSync(box.data)).toBe(false);
});

const SHELLS = {
  bash: { args: ['--norc', '-i'], load: 'eval "$(legion completions bash)"' },
  zsh: { args: ['-f', '-i'], load: 'autoload -U compinit; compinit -u; eval "$(legion completions zsh)"' },
  fish: { args: ['--no-config', '-i'], load: 'legion completions fish | source' },
};

describe.each(Object.entries(SHELLS))('in %s', (shell, { args, load }) => {
  skipWhen(spawnSync(shell, ['--version']).error && `${shell} is not installed`);

  test('Tab completes commands, flags, values, repos and files', async () => {
    const { box, watch } = createTeam();
    watch({ 'billing-api': '' });
    box.write('my notes.jsonl', '');
    // Completes as the real one, and records a command line in place of running it.
    const seen = path.join(box.home, 'seen');
    const script = `case "$1" in __complete|completions) exec node ${LEGION} "$@";; esac\nIFS='|'; echo "$*" >> ${seen}`;
    box.write(path.join(box.bin, 'legion'), `#!/bin/sh\n${script}\n`, 0o755);
    const terminal = pty.spawn(shell, args, { cwd: box.home, env: { ...box.env, TERM: 'vt100' }, cols: 200 });
    terminal.onData(() => {});
    onTestFinished(() => terminal.kill('SIGKILL'));
    const lines = () => (fs.existsSync(seen) ? fs.readFileSync(seen, 'utf8').split('\n').slice(0, -1) : []);

    const cases = [
      ['ready', 'ready'],
      ['recal\t--lates\t--repo bil\t', 'recall|--latest|--repo|billing-api'],
      ['pr merg\t--strategy=sq\t', 'pr|merge|--strategy=squash'],
      ['import my\t', 'import|my notes.jsonl'],
      ['post --text my\t', 'post|--text|my'],
    ];
    terminal.write(`${load}\r`);
    for (const [index, [keys]] of cases.entries()) {
      terminal.write(`legion ${keys}\r`);
      await eventually(() => lines().length > index);
    }
    expect(lines()).toEqual(cases.map(([, line]) => line));
  });
});
