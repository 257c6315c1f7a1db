import type { Peer } from '../agents/hosts.ts';
import { isSameName } from '../agents/names.ts';
import type { Owned } from '../agents/personas.ts';

/** Another machine on which an agent lives. `away` is one that is not online. */
export interface Home {
  host: string;
  state: 'working' | 'idle' | 'asleep' | 'away';
}

/** The repos that only other machines watch, each with the agent that owns it there. */
export function remoteRepos(peers: readonly Peer[], watched: readonly Owned[]): Owned[] {
  const all = peers.flatMap(({ repos, owners }) =>
    repos.map((name) => ({ name, agent: new Map(owners).get(name) ?? null, broadcast_tags: [] })),
  );
  const isFirst = (name: string, index: number) =>
    all.findIndex((one) => isSameName(one.name, name)) === index;
  return all.filter(
    ({ name }, index) => isFirst(name, index) && !watched.some((one) => isSameName(one.name, name)),
  );
}

export function homesOf(peers: readonly Peer[], agent: string): Home[] {
  return peers
    .filter(({ agents, live, online }) => agents.includes(agent) || (online && live.includes(agent)))
    .map(({ name, online, live, working }) => {
      const awake = working.includes(agent) ? 'working' : 'idle';
      return { host: name, state: !online ? 'away' : live.includes(agent) ? awake : 'asleep' };
    });
}
