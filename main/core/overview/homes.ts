import type { Peer } from '../agents/hosts.ts';

/** Another machine on which an agent lives. `away` is one that is not online. */
export interface Home {
  host: string;
  state: 'working' | 'idle' | 'asleep' | 'away';
}

export function homesOf(peers: readonly Peer[], agent: string): Home[] {
  return peers
    .filter(({ agents, live, online }) => agents.includes(agent) || (online && live.includes(agent)))
    .map(({ name, online, live, working }) => {
      const awake = working.includes(agent) ? 'working' : 'idle';
      return { host: name, state: !online ? 'away' : live.includes(agent) ? awake : 'asleep' };
    });
}
