import type { Core } from '../operation/context.ts';
import { storedName } from './checkouts.ts';
import { type Peer, readPeers } from './hosts.ts';
import { addressOf, BROADCASTS, isSameName, OPERATOR, WATCH } from './names.ts';
import { readWatchedRepos, type WatchedRepo } from './watch-file.ts';

/** An agent: the owner of one or more repos, and of the mail sent to any of them. */
export interface Persona {
  agent: string;
  /** The names it writes under. */
  repos: string[];
  /** Its own name, its repos' and its groups', without the broadcasts. */
  addresses: string[];
}

export type Owned = Pick<WatchedRepo, 'name' | 'agent' | 'broadcast_tags'>;

/** The persona behind a repo's or an agent's name. An unwatched repo is its own agent. */
export function findPersona(watched: readonly Owned[], name: string): Persona {
  const ownerOf = (repo: Owned) => addressOf(repo.agent ?? repo.name);
  const entry = watched.find((repo) => isSameName(repo.name, name));
  const agent = entry ? ownerOf(entry) : addressOf(name);
  const owned = watched.filter((repo) => ownerOf(repo) === agent);
  const repos = [...new Set([...owned.map((repo) => repo.name), name, agent])];
  const addresses = [...repos, ...owned.flatMap((repo) => repo.broadcast_tags)].map(addressOf);
  return { agent, repos, addresses: [...new Set(addresses)].filter((one) => !BROADCASTS.includes(one)) };
}

export function personaOf(
  core: Core,
  name: string,
  owned: readonly Owned[] = readWatchedRepos(core.config),
): Persona {
  const persona = findPersona(owned, name);
  // Rows carry a repo's name as it was first spelt, which an address or watch.toml may not.
  return { ...persona, repos: [...new Set(persona.repos.map((repo) => storedName(core, repo) ?? repo))] };
}

/** Every repo that is watched, has had a session or has written something, in name order. */
export function knownRepos({ store, config }: Core): string[] {
  const names = [
    ...readWatchedRepos(config).map((repo) => repo.name),
    // Last, so that the spelling in the store's rows wins.
    ...store.column<string>('SELECT name FROM repos'),
  ];
  const distinct = new Map(names.map((name) => [addressOf(name), name]));
  distinct.delete(OPERATOR);
  distinct.delete(WATCH);
  return [...distinct.values()].sort((a, b) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1));
}

/** The repos that only other machines watch, each with the agent that owns it there. */
function remoteRepos(peers: readonly Peer[], watched: readonly Owned[]): Owned[] {
  const all = peers.flatMap(({ repos, owners }) =>
    repos.map((name) => ({ name, agent: new Map(owners).get(name) ?? null, broadcast_tags: [] })),
  );
  const isFirst = (name: string, index: number) =>
    all.findIndex((one) => isSameName(one.name, name)) === index;
  return all.filter(
    ({ name }, index) => isFirst(name, index) && !watched.some((one) => isSameName(one.name, name)),
  );
}

/** The repos of this machine and of its peers, and who owns them. This machine's word goes first. */
export function teamRepos(core: Core, watched: readonly Owned[] = readWatchedRepos(core.config)) {
  const [known, remote] = [knownRepos(core), remoteRepos(readPeers(core), watched)];
  const unseen = remote.map(({ name }) => name).filter((name) => !known.some((one) => isSameName(one, name)));
  return { names: [...known, ...unseen], owned: [...watched, ...remote] };
}

/** Every address that some agent answers to. */
export function agentAddresses(core: Core): string[] {
  const { names, owned } = teamRepos(core);
  return [...new Set(names.flatMap((repo) => findPersona(owned, repo).addresses))];
}
