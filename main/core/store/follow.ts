import fs from 'node:fs';
import path from 'node:path';
import { watch } from 'chokidar';
import type { Paths } from '../platform/paths.ts';
import type { Store } from './store.ts';

/** What changed, by table. `*` means that anything may have. */
export interface Change {
  tables: string[];
}

const POLL_MS = 1000;

export function newestChange(store: Store): number {
  return store.number('SELECT max(seq) FROM changes');
}

/** Reads the change log from where it was last read. The first read only finds the end. */
export function changeReader(store: Store): () => Change | null {
  let cursor: number | undefined;
  return () => {
    const newest = newestChange(store);
    const after = cursor ?? newest;
    cursor = newest;
    if (newest === after) return null;
    const pruned = newest < after || store.number('SELECT min(seq) FROM changes') > after + 1;
    if (pruned) return { tables: ['*'] };
    const sql = 'SELECT DISTINCT table_name FROM changes WHERE seq > @after AND seq <= @newest';
    return { tables: store.column<string>(sql, { after, newest }) };
  };
}

/** Calls `listener` after any process commits a change or edits a settings file. Returns the way to stop. */
export function followChanges(
  store: Store,
  paths: Paths,
  listener: (change: Change) => void,
): () => Promise<void> {
  const read = changeReader(store);
  let failing = false;
  const check = () => {
    const wasFailing = failing;
    let change: Change | null = null;
    try {
      change = read();
      failing = false;
    } catch {
      failing = true;
    }
    // When the store breaks or recovers, views ask again and show the error or the data.
    if (failing !== wasFailing) listener({ tables: ['*'] });
    else if (change) listener(change);
  };
  check();

  // chokidar's own events are throttled to one per file in 50 ms, which would drop the second of two
  // quick commits; its raw events are not. Without a watcher, the poll still finds every change.
  const settings = [paths.watchToml, paths.clusterToml];
  const watched = [paths.data, paths.bell, ...settings];
  const watcher = watch(fs.existsSync(paths.data) ? paths.data : [], {
    depth: 0,
    ignoreInitial: true,
    ignored: (file) => !watched.includes(path.normalize(file)),
  })
    .on('raw', (_event, file) => path.basename(file ?? '') === path.basename(paths.bell) && check())
    .on('all', (_event, file) => settings.includes(file) && listener({ tables: [path.basename(file)] }))
    .on('error', () => {});
  const poll = setInterval(check, POLL_MS);

  return () => {
    clearInterval(poll);
    return watcher.close();
  };
}
