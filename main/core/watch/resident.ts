import fs from 'node:fs';
import { hostName } from '../agents/hosts.ts';
import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { LegionError } from '../platform/errors.ts';
import { readTextIfExists, writeAtomically } from '../platform/files.ts';
import { type Install, readInstall, supersedes } from '../platform/install.ts';
import { isObject, parseLine } from '../platform/jsonl.ts';
import type { Paths } from '../platform/paths.ts';
import { endProcess, type Identity, identify, isAlive } from '../platform/processes.ts';
import { isLocked, type Lock, tryLock } from '../store/lock.ts';

// One process is resident in a data directory: the one that holds the lock. It says who it is in a
// file and not in the store, so that a Legion of any version can read that.

/** `watch` is a daemon without HTTP. */
export type Role = 'app' | 'daemon' | 'watch';

export interface Resident extends Identity, Install {
  role: Role;
  host: string;
  port: number | null;
  started_at: string;
  beat_at: string;
}

const TAKEOVER_MS = 10_000;

/** What the last resident process said of itself. It may have died since. */
export function lastRecord(paths: Paths): Resident | null {
  const record = parseLine(readTextIfExists(paths.residentRecord) ?? '');
  return isObject(record) && typeof record.pid === 'number' ? (record as unknown as Resident) : null;
}

/** The resident process, proved by the lock and by its birth: never a stranger that has its old pid. */
export function findResident(paths: Paths): Resident | null {
  const record = lastRecord(paths);
  return record && isAlive(record) && isLocked(paths.residentLock) ? record : null;
}

/** The app or a newer Legion replaces a headless daemon, and nothing replaces the app. */
export function mayReplace(role: Role, holder: Resident): boolean {
  return holder.role !== 'app' && (role === 'app' || supersedes(readInstall(), holder));
}

export function describeResident({ role, pid, port }: Resident): string {
  return `${role === 'app' ? 'the app' : 'the daemon'} (pid ${pid}${port === null ? '' : `, port ${port}`})`;
}

/** The place of the resident process, while this process has it. */
export interface Seat {
  /** Says that it lives. False when the lock file has been deleted, and another could be resident too. */
  beat(port: number | null): boolean;
  leave(): void;
}

export async function takeSeat(core: Core, role: Role): Promise<Seat> {
  const { paths } = core.config;
  const deadline = performance.now() + TAKEOVER_MS;
  for (;;) {
    const lock = tryLock(paths.residentLock);
    if (lock) return seatOf(core, role, lock);
    const holder = findResident(paths);
    if (holder && !mayReplace(role, holder)) {
      const next =
        holder.role === 'app' ? 'It wakes agents itself' : 'End it first with `legion daemon-stop`';
      throw new LegionError('Refused', `Legion is already running, as ${describeResident(holder)}. ${next}.`);
    }
    if (performance.now() > deadline)
      throw new LegionError(
        'Refused',
        `Another process holds ${paths.residentLock} and will not let go. End it, and try again.`,
      );
    // Without a record, the holder is only just starting or leaving.
    await (holder ? endProcess(holder) : new Promise((resolve) => setTimeout(resolve, 50)));
  }
}

function seatOf({ config, clock }: Core, role: Role, lock: Lock): Seat {
  const { paths } = config;
  const self = {
    ...identify(process.pid),
    ...readInstall(),
    role,
    host: hostName(config),
    started_at: stamp(clock()),
  };
  const lockFile = () => fs.statSync(paths.residentLock, { throwIfNoEntry: false })?.ino;
  const held = lockFile();
  return {
    beat(port) {
      if (lockFile() !== held) return false;
      writeAtomically(
        paths.residentRecord,
        `${JSON.stringify({ ...self, port, beat_at: stamp(clock()) })}\n`,
      );
      return true;
    },
    leave() {
      if (lockFile() === held) fs.rmSync(paths.residentRecord, { force: true });
      lock.release();
    },
  };
}
