import fs from 'node:fs';
import type { Context, Core } from '../../operation/context.ts';
import { toFailure } from '../../platform/errors.ts';
import { versionOfForeign } from '../../store/foreign.ts';
import { decisionsOf } from './decide.ts';
import { fileEntry, findLegacyDb } from './locate.ts';
import { Move } from './move.ts';
import { Source } from './source.ts';
import { STEPS } from './tables.ts';

/** How the legion.db in the usual place stands to this store. */
export type Offer = { file: string } & (
  | { state: 'new' | 'more'; reflections: number }
  | { state: 'imported' }
  | { state: 'unreadable'; problem: string }
);

/** With the tables that this version takes, so that one which takes more offers the same file again. */
export const versionToImport = (file: string) =>
  `${versionOfForeign(file)} ${STEPS.map(({ table }) => table).join()}`;

/** Null when there is no such file, or no store to compare it with. */
export function offerOf(core: Core): Offer | null {
  const file = findLegacyDb(core.config);
  if (!file) return null;
  let source: Source | undefined;
  try {
    // Looking must not create the store, or a dry run of `init` would.
    const hasStore = fs.existsSync(core.config.paths.store);
    const last = hasStore ? fileEntry(core, file).seen : undefined;
    if (last === versionToImport(file)) return { file, state: 'imported' };
    source = new Source(file);
    const reflections = source.count('reflections');
    const context: Context = { ...core, actor: { kind: 'operator' }, notice: () => {} };
    const isWorthIt = (!hasStore && reflections > 0) || hasNews(new Move(context, source));
    return isWorthIt ? { file, state: last ? 'more' : 'new', reflections } : { file, state: 'imported' };
  } catch (error) {
    const { code, message } = toFailure(error);
    // A fault of our own store is no reason to blame that file.
    return code.startsWith('Store') ? null : { file, state: 'unreadable', problem: message };
  } finally {
    source?.close();
  }
}

function hasNews(move: Move): boolean {
  return STEPS.some(
    (step) =>
      !step.routine && decisionsOf(move, step).some(([, { is }]) => is === 'added' || is === 'updated'),
  );
}
