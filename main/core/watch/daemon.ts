import { readWatchSettings } from '../agents/watch-settings.ts';
import { recordAudit } from '../audit/record.ts';
import type { Context, Core } from '../operation/context.ts';
import type { Config } from '../platform/config.ts';
import { LegionError } from '../platform/errors.ts';
import { readLastLines } from '../platform/files.ts';
import { endProcess } from '../platform/processes.ts';
import { detach } from './detach.ts';
import { describeResident, findResident, lastRecord, mayReplace, type Resident } from './resident.ts';
import type { DaemonInput } from './schemas.ts';

const START_MS = 30_000;

export function refuseInDemo({ env }: Config): void {
  if (env.LEGION_DEMO === '1')
    throw new LegionError(
      'Refused',
      'The sample team has no real agents to wake. Run `legion app` for your own.',
    );
}

/** A daemon that replaces another keeps its port, unless one is given. */
function startDaemon(config: Config, input: DaemonInput, previous: Resident | null) {
  const port = input.port ?? previous?.port ?? null;
  const flags = [
    ...(port === null ? [] : ['--port', String(port)]),
    ...(input['any-port'] ? ['--any-port'] : []),
  ];
  return detach(config, 'cli.js', ['daemon', ...flags]);
}

/** Starts a daemon, without waiting for it, when `running` is none or an older one. Gives whether it did. */
export function ensureDaemon(config: Config, running: Resident | null): boolean {
  const { env } = config;
  if (env.LEGION_NO_DAEMON && env.LEGION_NO_DAEMON !== '0') return false;
  if (running && (env.LEGION_SKIP_DAEMON_SUPERVISOR === '1' || !mayReplace('daemon', running))) return false;
  startDaemon(config, { 'any-port': true }, running);
  return true;
}

/** An older daemon cannot write to a store that this Legion has migrated, so no command leaves one in place. */
export function replaceOlderDaemon(config: Config): boolean {
  const record = lastRecord(config.paths);
  const older = record && mayReplace('daemon', record) ? findResident(config.paths) : null;
  return older !== null && ensureDaemon(config, older);
}

export interface Spawned {
  started: boolean;
  resident: Resident;
}

/** Starts the daemon in the background, and reports success only once it is resident and listening. */
export async function spawnDaemon(
  { config }: Core,
  input: DaemonInput,
  previous?: Resident | null,
): Promise<Spawned> {
  refuseInDemo(config);
  const running = findResident(config.paths);
  if (running && !mayReplace('daemon', running)) return { started: false, resident: running };

  const child = startDaemon(config, input, running ?? previous ?? null);
  const deadline = performance.now() + START_MS;
  for (;;) {
    const hasEnded = child.pid === undefined || child.exitCode !== null || child.signalCode !== null;
    const resident = findResident(config.paths);
    if (resident && resident.pid !== running?.pid) return { started: resident.pid === child.pid, resident };
    if (hasEnded || performance.now() > deadline) {
      child.kill();
      const said =
        hasEnded && readLastLines(config.paths.daemonLog, 4000).findLast((line) => /^error: /.test(line));
      const cause = said ? said.replace(/^error: /, '') : `See ${config.paths.daemonLog}.`;
      throw new LegionError('Refused', `The daemon did not start. ${cause}`);
    }
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}

/** Woken agents go on: each has a runner of its own. Gives the daemon that was ended, if there was one. */
export async function stopDaemon(context: Context): Promise<{ stopped: Resident | null }> {
  const running = findResident(context.config.paths);
  if (running?.role === 'app') {
    throw new LegionError(
      'Refused',
      `Wakes are run by ${describeResident(running)}, not by a daemon. Quit it from the tray, or run \`legion watch pause\`.`,
    );
  }
  if (running && !(await endProcess(running)))
    throw new LegionError('Refused', `Even SIGKILL did not end ${describeResident(running)}. Try again.`);
  if (running && context.actor.kind === 'agent')
    recordAudit(context, {
      agent: 'all',
      action: 'stop-daemon',
      targetType: 'wake',
      targetRef: 'all',
      outcome: 'success',
    });
  return { stopped: running };
}

export async function restartDaemon(context: Context, input: DaemonInput): Promise<Spawned> {
  // A daemon that could not read its settings or have its port would not come back.
  readWatchSettings(context.config);
  const running = findResident(context.config.paths);
  if (
    running &&
    input.port &&
    input.port !== running.port &&
    !input['any-port'] &&
    !(await isFree(input.port))
  )
    throw new LegionError(
      'Refused',
      `Port ${input.port} is taken by another program, so the daemon was left as it is.`,
    );
  return spawnDaemon(context, input, (await stopDaemon(context)).stopped);
}

function isFree(port: number): Promise<boolean> {
  const server = process.getBuiltinModule('node:net').createServer();
  return new Promise((resolve) =>
    server
      .on('error', () => resolve(false))
      .listen(port, '127.0.0.1', () => server.close(() => resolve(true))),
  );
}
