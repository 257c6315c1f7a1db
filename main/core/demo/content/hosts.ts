import type { Announcement } from '../../agents/hosts.ts';
import { HOUR } from '../../platform/clock.ts';

// The team's other machines: a server with headroom to spare, and a laptop whose lid is shut.

export const THIS_HOST = 'studio';
export const SERVER = 'tls://nats.moonpost.example:4222';
/** How far this machine has read the stream of rows. */
export const READ_SEQ = 4182;

interface SamplePeer {
  node: string;
  stoppedAgo?: number;
  /** Its last rate limits, in percent used. */
  five: number;
  seven: number;
  /** Moves its load against this machine's, in minutes. */
  phase: number;
  said: Pick<Announcement, 'name' | 'agents' | 'repos' | 'owners' | 'read_seq'>;
}

export const PEERS: readonly SamplePeer[] = [
  {
    ...{ node: '7c41d09be2a6f358', five: 12, seven: 21, phase: -17 },
    said: {
      ...{ name: 'buildbox', agents: ['api', 'billing', 'routing'], repos: ['api', 'billing', 'routing'] },
      ...{ owners: [], read_seq: READ_SEQ },
    },
  },
  {
    ...{ node: 'e90b57a3148cd26f', stoppedAgo: 3 * HOUR, five: 64, seven: 48, phase: 40 },
    said: {
      ...{ name: 'laptop', agents: ['frontend'], repos: ['mobile'] },
      ...{ owners: [['mobile', 'frontend']], read_seq: READ_SEQ - 57 },
    },
  },
];
