import type { Core } from '../../main/core/operation/context.ts';
import { usualPort } from '../../main/core/platform/port.ts';
import type { Spawned } from '../../main/core/watch/daemon.ts';
import { watchOperations as operations } from '../../main/core/watch/operations.ts';
import { describeResident } from '../../main/core/watch/resident.ts';
import * as schemas from '../../main/core/watch/schemas.ts';
import type { Residence } from '../../main/server/resident/reside.ts';
import { command, verb } from '../command.ts';
import { printNotice } from '../output.ts';
import { stopSignal } from '../stop-signal.ts';
import { renderLiveness } from './watch-text.ts';

export async function runInForeground(core: Core, residence: Omit<Residence, 'journal'>): Promise<void> {
  const { runDaemon } = await import('../../main/server/resident/daemon.ts');
  await runDaemon(core, residence, printNotice, stopSignal());
}

const renderSpawned = ({ started, resident }: Spawned) =>
  `${started ? 'started' : 'already running'}: ${describeResident(resident)}`;

export const daemonCommands = [
  command({
    name: 'daemon',
    summary: 'Run the daemon in this terminal: wakes, schedules and the HTTP routes',
    about:
      'There is one for each data directory. It replaces the daemon of an older Legion, and the app replaces it. You rarely need this: a Claude Code session starts one in the background.',
    examples: ['legion daemon', 'legion daemon --port 3131'],
    fields: schemas.daemon.shape,
    json: false,
    run: ({ core }, flags) =>
      runInForeground(core, {
        role: 'daemon',
        port: { port: flags.port ?? usualPort(core.config.env), orFree: flags['any-port'] ?? false },
      }),
  }),
  verb({
    name: 'daemon status',
    summary: 'Say which process is resident, with its version and port',
    examples: ['legion daemon status'],
    operation: operations['daemon.status'],
    text: (liveness, _flags, { core }) => `${renderLiveness(liveness)}\nlog: ${core.config.paths.daemonLog}`,
  }),
  verb({
    name: 'daemon token',
    summary: 'Print the token for the HTTP routes',
    about: "It gives an agent's rights, never the operator's.",
    examples: ['curl -H "Authorization: Bearer $(legion daemon token)" http://127.0.0.1:3131/api/feed'],
    operation: operations['daemon.token'],
    json: (token) => ({ token }),
    text: (token) => token,
  }),
  verb({
    name: 'daemon-spawn',
    summary: 'Start the daemon in the background',
    about:
      'It returns once the daemon listens, and fails when the port is taken. With one running it does nothing.',
    examples: ['legion daemon-spawn', 'legion daemon-spawn --port 3232'],
    operation: operations['daemon.spawn'],
    text: renderSpawned,
  }),
  verb({
    name: 'daemon-stop',
    summary: 'End the daemon',
    about:
      'Agents that are awake go on. The next session starts a daemon again; to keep agents asleep, use `legion watch pause`.',
    examples: ['legion daemon-stop'],
    operation: operations['daemon.stop'],
    text: ({ stopped }) => (stopped ? `stopped: ${describeResident(stopped)}` : 'not running'),
  }),
  verb({
    name: 'daemon-restart',
    summary: 'End the daemon and start a new one, on the same port',
    about: 'It never ends another program that holds the port.',
    examples: ['legion daemon-restart'],
    operation: operations['daemon.restart'],
    text: renderSpawned,
  }),
];
