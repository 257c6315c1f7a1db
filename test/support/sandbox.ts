import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { createEnvironment, PROJECT_ROOT } from './environment.ts';

export const LEGION = path.join(PROJECT_ROOT, 'cli/bin/legion.cjs');

/** A throwaway home for one test, with real git repos and the built CLI. It is removed when the test ends. */
export function createSandbox(options = {}) {
  const environment = createEnvironment(options);
  const { home, env } = environment;
  const children = new Set();
  onTestFinished(async () => {
    for (const child of children) child.kill('SIGKILL');
    await Promise.all([...children].map((child) => child.done));
    environment.remove();
  });

  /** Writes a file under the home (objects as JSON), and returns its path. */
  function write(name, content, mode = 0o644) {
    const file = path.resolve(home, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    fs.writeFileSync(file, isRaw ? content : JSON.stringify(content, null, 2), { mode });
    return file;
  }

  function git(cwd, ...args) {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
    const result = spawnSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8' });
    if (result.status !== 0) throw new Error(`git ${args.join(' ')}: ${result.stderr}`);
    return result.stdout.trim();
  }

  /** Makes a git repo with one commit under the home, and returns its path. */
  function repo(name, branch = 'main') {
    const folder = path.join(home, name);
    fs.mkdirSync(folder, { recursive: true });
    git(folder, 'init', '-q', '-b', branch);
    git(folder, 'commit', '-q', '--allow-empty', '-m', 'Start');
    return folder;
  }

  /** Runs the built CLI to its end. */
  function legion(args, { input = '', cwd = home, env: extra = {} } = {}) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [LEGION, ...args], {
      input,
      cwd,
      env: { ...env, ...extra },
      encoding: 'utf8',
      maxBuffer: 64 * 2 ** 20,
    });
    return { code: status, stdout, stderr };
  }

  /** As `legion`, for a command that has to succeed: gives its stdout without the last newline. */
  function ok(args, runOptions) {
    const { code, stdout, stderr } = legion(args, runOptions);
    if (code !== 0) throw new Error(`legion ${args.join(' ')} exited ${code}: ${stderr}`);
    return stdout.replace(/\n$/, '');
  }

  /** Starts a program, by default the CLI. The child gains `output` so far, and `done`. */
  function start(args, { program = [process.execPath, LEGION], cwd = home, env: extra = {} } = {}) {
    const child = spawn(program[0], [...program.slice(1), ...args], { cwd, env: { ...env, ...extra } });
    child.output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (chunk) => {
        child.output[name] += chunk;
      });
    }
    child.done = new Promise((resolve) =>
      child.on('close', (code, signal) => {
        children.delete(child);
        resolve({ code, signal, ...child.output });
      }),
    );
    children.add(child);
    return child;
  }

  const json = (args, runOptions) => JSON.parse(ok([...args, '--json'], runOptions));
  return { ...environment, data: env.LEGION_DATA_DIR, write, git, repo, legion, ok, json, start };
}
