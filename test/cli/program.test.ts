import fs from 'node:fs';
import { expect, test } from 'vitest';
import { MAX_TEXT_BYTES } from '../../main/core/platform/text.ts';
import { createSandbox } from '../support/sandbox.ts';
import { createTeam } from '../support/team.ts';

test('--version names the version and the build', () => {
  expect(createSandbox().ok(['--version'])).toMatch(/^legion \d+\.\d+\.\d+ \(build \w+\)$/);
});

test.each([
  ['recal', 2, 'Did you mean recall?'],
  ['recall --repo api --latest --loud', 2, "unknown option '--loud'"],
  ['signal --repo api --verb info', 2, '--to is required'],
  ['recall --repo api --latest --limit many', 2, '--limit must be a whole number'],
  ['recall --repo api --latest --since soon', 2, 'is not a date'],
  ['recall --latest', 2, '--repo'],
  ['bullpen --count --archive', 2, 'only one of'],
  ['bullpen --archive --musings', 2, 'take every post'],
  ['boost --id ffffffff', 1, 'ReflectionNotFound'],
  ['signal --repo api --to api --verb info', 1, 'cannot signal itself'],
])('`legion %s` exits %i and says why on stderr, without a stack trace', (line, code, cause) => {
  const result = createSandbox().legion(line.split(' '));
  expect(result).toEqual({ code, stdout: '', stderr: expect.stringContaining(cause) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test.each(['recall --context x', 'whoami', 'surface', 'bullpen', 'inbox', 'pending-replies', 'needs'])(
  '`legion %s` with nothing to show prints nothing and exits 0',
  (line) => {
    expect(createSandbox().legion([...line.split(' '), '--repo', 'api'])).toEqual({
      code: 0,
      stdout: '',
      stderr: '',
    });
  },
);

test('-v, before or after the verb, speaks only on stderr', () => {
  const box = createSandbox();
  for (const args of [
    ['-v', 'stats'],
    ['stats', '--verbose'],
  ]) {
    expect(box.legion(args)).toEqual({
      code: 0,
      stdout: 'no reflections stored yet\n',
      stderr: expect.stringContaining('as the operator'),
    });
  }
});

test('standard input takes 1 MiB with a byte order mark and a last line end', async () => {
  const { box, view } = createTeam();
  const text = 'x'.repeat(MAX_TEXT_BYTES);
  expect(
    (await view(box.ok(['reflect', '--repo', 'api'], { input: `\uFEFF${text}\r\n` }))).text === text,
  ).toBe(true);
});

test.each([
  ['blank', ' \n', 'empty'],
  ['a byte too long', 'x'.repeat(MAX_TEXT_BYTES + 1), '1 MiB'],
  ['far too long', 'x'.repeat(3 * MAX_TEXT_BYTES), '1 MiB'],
  ['not UTF-8', Buffer.from('café', 'latin1'), 'not UTF-8'],
])('standard input that is %s is refused', (_kind, input, cause) => {
  expect(createSandbox().legion(['post', '--repo', 'api'], { input })).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});

test("with or without a plugin's variables there is one store, and LEGION_DATA_DIR takes in no other", () => {
  const box = createSandbox();
  const standard = { LEGION_DATA_DIR: undefined };
  const plugin = { CLAUDE_PLUGIN_DATA: `${box.home}/.local/share/legion`, CLAUDE_PLUGIN_ROOT: box.tmp };
  box.ok(['reflect', '--repo', 'api', '--text', 'x'], { env: standard });
  expect(box.json(['stats'], { env: { ...standard, CLAUDE_PLUGIN_DATA: box.tmp } })).toHaveLength(1);
  expect(box.json(['stats'], { env: plugin })).toEqual([]);
  expect(fs.existsSync(`${box.data}/legion.sqlite`)).toBe(true);
});
