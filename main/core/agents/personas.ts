import type { Core } from '../operation/context.ts';
import { addressOf, BROADCASTS, OPERATOR } from './names.ts';
import { readWatchedRepos, type WatchedRepo } from './watch-file.ts';

/** An agent: the owner of one or more repos, and of the mail sent to any of them. */
export interface Persona {
  agent: string;
  /** The names it writes under. */
  repos: string[];
  /** Its own name, its repos' and its groups', without the broadcasts. */
  addresses: string[];
}

/** The persona behind a repo's or an agent's name. An unwatched repo is its own agent. */
export function findPersona(watched: readonly WatchedRepo[], name: string): Persona {
  const ownerOf = (repo: WatchedRepo) => addressOf(repo.agent ?? repo.name);
  const entry = watched.find((repo) => addressOf(repo.name) === addressOf(name));
  const agent = entry ? ownerOf(entry) : addressOf(name);
  const owned = watched.filter((repo) => ownerOf(repo) === agent);
  const repos = [...new Set([...owned.map((repo) => repo.name), name, agent])];
  const addresses = [...repos, ...owned.flatMap((repo) => repo.broadcast_tags)].map(addressOf);
  return { agent, repos, addresses: [...new Set(addresses)].filter((one) => !BROADCASTS.includes(one)) };
}

export function personaOf({ config }: Core, name: string): Persona {
  return findPersona(readWatchedRepos(config), name);
}

/** Every repo that is watched, has had a session or has written something, in name order. */
export function knownRepos({ store, config }: Core): string[] {
  const names = [
    ...store.column<string>('SELECT name FROM repos'),
    ...readWatchedRepos(config).map((repo) => repo.name),
  ];
  const distinct = new Map(names.map((name) => [addressOf(name), name]));
  distinct.delete(OPERATOR);
  return [...distinct.values()].sort((a, b) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1));
}

/** Every address that some agent, or the operator, answers to. */
export function knownAddresses(core: Core): string[] {
  const watched = readWatchedRepos(core.config);
  const addresses = knownRepos(core).flatMap((repo) => findPersona(watched, repo).addresses);
  return [...new Set([...addresses, OPERATOR, ...BROADCASTS])];
}
