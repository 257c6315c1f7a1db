import fs from 'node:fs';
import { ifExists } from './files.ts';
import { isRunning, run } from './spawn.ts';

// A pid alone names nobody: the system gives it to another program once its owner is gone.

/** One process, for good. */
export interface Identity {
  pid: number;
  /** When it started. Empty where the system does not tell. */
  birth: string;
}

const PS_ENV = { PATH: '/bin:/usr/bin', LC_ALL: 'C', TZ: 'UTC' };
const GRACE_MS = 3000;
const KILL_WAIT_MS = 2000;

/** Null when no such process runs. */
export function identify(pid: number): Identity | null {
  if (process.platform === 'win32') return isRunning(pid) ? { pid, birth: '' } : null;
  if (process.platform !== 'linux') {
    const [, state, birth] =
      /^\s*(\S+)\s+(.*\S)/.exec(
        run('ps', ['-o', 'state=,lstart=', '-p', String(pid)], { env: PS_ENV }).stdout,
      ) ?? [];
    return birth && !state?.startsWith('Z') ? { pid, birth } : null;
  }
  const stat = linuxStat(pid);
  // Start times count from the boot, so they can repeat after the next one.
  return (
    stat && {
      pid,
      birth: `${fs.readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()}/${stat.start}`,
    }
  );
}

export function isAlive({ pid, birth }: Identity): boolean {
  return identify(pid)?.birth === birth;
}

/** The program and its arguments. Null when no such process runs, or on Windows, which does not tell. */
export function commandLineOf(pid: number): string[] | null {
  if (process.platform === 'win32' || !identify(pid)) return null;
  if (process.platform === 'linux')
    return ifExists(() => fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').slice(0, -1)) ?? null;
  // `ps` joins the words with spaces, which the program's own path may have too.
  const field = (name: string) =>
    run('ps', ['-ww', '-o', name, '-p', String(pid)], { env: PS_ENV }).stdout.trim();
  const program = field('comm=');
  return [program, ...field('args=').slice(program.length).split(' ').filter(Boolean)];
}

function linuxStat(pid: number): { parent: number; start: string } | null {
  try {
    const stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
    // The program's name comes first, in brackets, and may hold anything.
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? null : { parent: Number(fields[1]), start: fields[19] ?? '' };
  } catch {
    return null;
  }
}

/** Every pid, with its parent's. */
function parents(): number[][] {
  if (process.platform === 'linux')
    return fs.readdirSync('/proc').flatMap((name) => {
      const stat = /^\d+$/.test(name) && linuxStat(Number(name));
      return stat ? [[Number(name), stat.parent]] : [];
    });
  const { stdout } = run('ps', ['-A', '-o', 'pid=,ppid='], { env: PS_ENV });
  return stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
}

function descendantsOf(root: number): Identity[] {
  const children = Map.groupBy(parents(), ([, parent]) => parent);
  const family = new Set([root]);
  for (const pid of family) for (const [child] of children.get(pid) ?? []) if (child) family.add(child);
  return [...family].slice(1).flatMap((pid) => identify(pid) ?? []);
}

/** A negative pid is a process group. */
export function signalProcess(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has just ended by itself.
  }
}

async function goneWithin(targets: readonly Identity[], ms: number): Promise<boolean> {
  const deadline = performance.now() + ms;
  while (targets.some(isAlive)) {
    if (performance.now() > deadline) return false;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  return true;
}

/** Asks processes to end, and after three seconds makes them. Gives whether they are gone. */
export async function endProcess(...targets: Identity[]): Promise<boolean> {
  for (const { pid } of targets.filter(isAlive)) signalProcess(pid, 'SIGTERM');
  if (await goneWithin(targets, GRACE_MS)) return true;
  for (const { pid } of targets.filter(isAlive)) signalProcess(pid, 'SIGKILL');
  return goneWithin(targets, KILL_WAIT_MS);
}

/** Ends a group's leader with every process under it, and then what is left of its group. */
export async function endFamily(leader: Identity): Promise<void> {
  if (!isAlive(leader)) return;
  if (process.platform === 'win32')
    return void run('taskkill', ['/pid', String(leader.pid), '/t', '/f'], { env: process.env });
  await endProcess(leader, ...descendantsOf(leader.pid));
  signalProcess(-leader.pid, 'SIGKILL');
}
