import { codeOf } from './errors.ts';
import type { Environment } from './paths.ts';

export interface RunOptions {
  env: Environment;
  cwd?: string;
  input?: string;
  timeoutMs?: number;
}

export interface RunResult {
  ok: boolean;
  stdout: string;
  /** Also says why a program could not start or was ended. */
  stderr: string;
}

/** Runs a program to its end, never through a shell and only with the environment given. */
export function run(file: string, args: readonly string[], options: RunOptions): RunResult {
  // Loaded on use: most commands start no program, and the module costs milliseconds of a cold start.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { status, stdout, stderr, error } = spawnSync(file, args, {
    env: options.env,
    cwd: options.cwd,
    input: options.input,
    timeout: options.timeoutMs ?? 10_000,
    encoding: 'utf8',
    windowsHide: true,
  });
  return { ok: status === 0, stdout: stdout ?? '', stderr: error?.message ?? stderr };
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
