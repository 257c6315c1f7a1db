import path from 'node:path';
import type { Environment } from '../core/platform/paths.ts';

// A start at login has no shell, so the folders that the operator's shell named travel as arguments.

export const AT_LOGIN = '--at-login';
const FLAGS = Object.entries({ LEGION_DATA_DIR: '--legion-data=', CLAUDE_CONFIG_DIR: '--claude-config=' });

export function loginArguments(env: Environment): string[] {
  return [AT_LOGIN, ...FLAGS.flatMap(([name, flag]) => (env[name] ? flag + path.resolve(env[name]) : []))];
}

export function variablesIn(argv: readonly string[]): Environment {
  return Object.fromEntries(
    FLAGS.flatMap(([name, flag]) =>
      argv.filter((given) => given.startsWith(flag)).map((given) => [name, given.slice(flag.length)]),
    ),
  );
}
