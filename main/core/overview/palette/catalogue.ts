import { readWatchedRepos, type WatchedRepo } from '../../agents/watch-file.ts';
import type { Core } from '../../operation/context.ts';
import { changeReader } from '../../store/follow.ts';
import type { Store } from '../../store/store.ts';
import { SOURCES, type StoredKind } from './entries.ts';
import { Shelf } from './shelf.ts';

const KINDS = Object.keys(SOURCES) as StoredKind[];

/** A shelf for each kind, current with the store. They are filled on first use, and kept with the connection. */
export function currentShelves(core: Core): ReadonlyMap<StoredKind, Shelf> {
  return core.store.kept(openCatalogue)(core);
}

function openCatalogue(store: Store) {
  const shelves = new Map(KINDS.map((kind) => [kind, new Shelf()]));
  // A kind stays here until it has been read, so a failed read is tried again.
  const stale = new Set(KINDS);
  const readChanges = changeReader(store);
  let lastWatched: readonly WatchedRepo[] | undefined;

  return (core: Core) => {
    // An edit by hand is not in the change log.
    const watched = readWatchedRepos(core.config);
    const changed = [...(readChanges()?.tables ?? []), ...(watched === lastWatched ? [] : ['watch.toml'])];
    lastWatched = watched;
    for (const kind of KINDS)
      if (changed.some((table) => table === '*' || SOURCES[kind].tables.includes(table))) stale.add(kind);
    for (const kind of stale) {
      shelves.get(kind)?.replace(SOURCES[kind].read(core));
      stale.delete(kind);
    }
    return shelves;
  };
}
