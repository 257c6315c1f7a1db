import { hostOperations } from '../../main/core/cluster/hosts/operations.ts';
import type { Initialised } from '../../main/core/cluster/link/configure.ts';
import { linkOperations } from '../../main/core/cluster/link/operations.ts';
import { group, verb } from '../command.ts';
import { conflictsCommand } from './cluster-conflicts.ts';
import { renderCluster } from './cluster-text.ts';

const KEY_NEWS: Record<Initialised['key'], string> = {
  new: 'Made a cluster key. `legion cluster key` prints it, for `legion cluster init --key -` on the other machines.',
  joined: 'Stored the cluster key.',
  kept: 'Kept the cluster key.',
  replaced: 'Replaced the cluster key.',
};

export const commands = [
  group({
    name: 'cluster',
    summary: 'Share one memory and one bullpen between machines, through a NATS server',
    examples: ['legion cluster init --url nats://hub:4222'],
    leadsTo: ['init', 'key', 'enable', 'disable', 'status', 'forget', 'conflicts'],
  }),
  verb({
    name: 'cluster init',
    summary: 'Make or join a cluster: set its key and its server',
    about:
      'Writes cluster.toml, and connects to nothing. What is not given stays, so run it again to change a setting. One of --key, --token and --password may be - for standard input.',
    examples: [
      'legion cluster init --url nats://hub:4222 --token -',
      'ssh first legion cluster key | legion cluster init --key - --url tls://hub:4222 --creds legion.creds',
      'legion cluster init --url tls://one,tls://two,tls://three --replicas 3',
    ],
    operation: linkOperations['cluster.init'],
    secrets: ['key', 'token', 'password'],
    text: ({ file, key, key_id, urls, enabled }) =>
      [
        KEY_NEWS[key],
        `  key id: ${key_id}`,
        `  server: ${urls.join(', ')}`,
        `  file:   ${file}`,
        enabled
          ? 'Sync is on, and takes this up by itself.'
          : 'Run `legion cluster enable` to start syncing.',
      ].join('\n'),
  }),
  verb({
    name: 'cluster key',
    summary: 'Print the cluster key',
    about: 'Whoever has it and can reach the server can read and write all that the team shares.',
    examples: ['legion cluster key'],
    operation: linkOperations['cluster.key'],
    text: (key) => key,
    json: (key) => ({ key }),
  }),
  verb({
    name: 'cluster enable',
    summary: 'Start syncing',
    about:
      'The daemon or the app does the syncing, and a daemon is started if neither runs. The first time, all that this machine already has is sent.',
    examples: ['legion cluster enable'],
    operation: linkOperations['cluster.enable'],
    text: ({ urls, running }) =>
      `Sync is on, through ${urls.join(', ')}. ${running ? '`legion cluster status` shows how it goes.' : 'Nothing travels until the app or the daemon runs; `legion daemon-spawn` starts one.'}`,
  }),
  verb({
    name: 'cluster disable',
    summary: 'Stop syncing',
    about:
      'The key, the store and what the server holds all stay. What is written meanwhile is sent once sync is on again.',
    examples: ['legion cluster disable'],
    operation: linkOperations['cluster.disable'],
    text: () => 'Sync is off.',
  }),
  verb({
    name: 'cluster status',
    summary: 'Show how sync stands: peers, lag, unsent changes, the last error and refused messages',
    about:
      'It shows what the daemon or the app last recorded, and never waits for the server. LAG is how many messages a peer has yet to read. It exits 0 in every state, which --json gives as `phase`.',
    examples: ['legion cluster status', 'legion cluster status --json'],
    operation: hostOperations['cluster.status'],
    text: (status, _flags, { core }) => renderCluster(status, core.clock()),
  }),
  verb({
    name: 'cluster forget',
    summary: "Drop a retired host from every machine's list",
    about:
      'The others hear of it once this machine is connected. What the host wrote stays. It keeps the key, and is back if it connects again.',
    examples: ['legion cluster forget old-laptop'],
    operation: hostOperations['cluster.forget'],
    positional: ['host'],
    text: ({ name }) => `Forgot ${name}.`,
  }),
  conflictsCommand,
];
