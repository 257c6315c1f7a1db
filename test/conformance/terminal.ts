import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { createSandbox, LEGION } from '../support/sandbox.ts';

/** A UUIDv7, as a pattern to build others from. */
export const ID = '[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}';
export const ONE_ID = new RegExp(`^${ID}$`);

/** Output in which `<id>`, `<date>`, `<n>`, `<score>` and `<any>` vary, and all else is literal. */
export function shape(...lines) {
  const parts = { id: ID, date: '\\d{4}-\\d\\d-\\d\\d', n: '\\d+', score: '\\d\\.\\d\\d', any: '.*' };
  const literal = lines.join('\n').replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  return new RegExp(`^${literal.replace(/<(id|date|n|score|any)>/g, (_, name) => parts[name])}$`);
}

/** An object may have more fields than the original's, and never fewer. */
export function expectFields(value, names) {
  expect.soft(names.split(' ').filter((name) => !(name in Object(value)))).toEqual([]);
}

/**
 * Types whole lines into bash, with the built CLI on its PATH. Checks are soft, so a failing test
 * names every line that differs.
 */
export function openTerminal({ box = createSandbox(), cwd: home = box.home } = {}) {
  fs.symlinkSync(LEGION, path.join(box.bin, 'legion'));

  function attempt(line, { input = '', cwd = home, env = {} } = {}) {
    const options = { input, cwd, env: { ...box.env, ...env }, encoding: 'utf8' };
    const { status, stdout, stderr } = spawnSync('bash', ['-c', line], options);
    return { code: status, stdout: stdout.replace(/\n$/, ''), stderr };
  }

  /** The stdout of a line that has to succeed. */
  function run(line, options) {
    const { code, stdout, stderr } = attempt(line, options);
    expect.soft(code, `${line}\n${stderr}`).toBe(0);
    return stdout;
  }

  /** As `run`, and stdout is that text or matches that pattern. */
  function prints(line, expected, options) {
    const stdout = run(line, options);
    expect.soft(stdout, line)[expected instanceof RegExp ? 'toMatch' : 'toBe'](expected);
    return stdout;
  }

  const endsWith = (expected) => (line, cause, options) => {
    const result = attempt(line, options);
    expect.soft(result, line).toMatchObject({ code: expected, stderr: expect.stringMatching(cause) });
    return result;
  };

  return {
    box,
    attempt,
    run,
    prints,
    /** Exit 0, with this on stderr. */
    warns: endsWith(0),
    /** Exit 1, with the cause on stderr. */
    refuses: endsWith(1),
    /** Exit 2, with the cause on stderr. */
    misused: endsWith(2),
    json: (line, options) => JSON.parse(run(line, options)),
    /** The ids in a line's output, in order. */
    ids: (line, options) => run(line, options).match(new RegExp(`(?<=\\(id: )${ID}`, 'g')) ?? [],
    /** Writes a file in the terminal's folder, and gives its path. */
    write: (name, content) => box.write(path.join(home, name), content),
    /** The rows of one of the JSON Lines logs, which only their owner may read. */
    log(name) {
      const file = path.join(box.data, 'logs', name);
      expect.soft(fs.statSync(file).mode & 0o777).toBe(0o600);
      return fs
        .readFileSync(file, 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    },
  };
}
