// Runs a command in a throwaway home with `legion` on its PATH and, where the system allows it,
// in a network namespace that has only loopback. Tests, the bench and trials by hand all start here:
//
//   npm run sandbox -- bash
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createEnvironment, PROJECT_ROOT } from './environment.ts';

const command = process.argv.slice(2);
if (command.length === 0) {
  console.error('usage: npm run sandbox -- <command> [arguments]');
  process.exit(2);
}

const { bin, env, remove } = createEnvironment();
fs.symlinkSync(path.join(PROJECT_ROOT, 'cli/bin/legion.cjs'), path.join(bin, 'legion'));
fs.symlinkSync(path.join(PROJECT_ROOT, 'node_modules/vitest/vitest.mjs'), path.join(bin, 'vitest'));

const namespace = [
  'unshare',
  process.getuid?.() === 0 ? '-n' : '-rn',
  ...['sh', '-c', 'ip link set lo up && exec "$@"', 'sh'],
];
const run = ([file, ...args], stdio) => spawnSync(file, args, { env, stdio });
const canIsolate = run([...namespace, 'true'], 'ignore').status === 0;

// Ctrl-C reaches the child directly; this process stays to clean up.
process.on('SIGINT', () => {});
const { status, error } = run(canIsolate ? [...namespace, ...command] : command, 'inherit');
remove();
if (error) console.error(error.message);
process.exitCode = status ?? 1;
