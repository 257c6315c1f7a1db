import { readAliases } from '../../agents/aliases.ts';
import { isSameName } from '../../agents/names.ts';
import { findPersona } from '../../agents/personas.ts';
import { parseWatchedRepos } from '../../agents/watch-file.ts';
import type { Core } from '../../operation/context.ts';
import { messageOf } from '../../platform/errors.ts';
import { readTextIfExists, writeAtomically } from '../../platform/files.ts';
import { NO_ROW } from '../../store/outbox.ts';
import { withoutLoosening } from './consent.ts';
import type { Plan, Side } from './plan.ts';
import { renameRows } from './rows.ts';
import { renameInFile } from './watch-file.ts';

// Renames that were made on another machine.

/** Without regard to watch.toml, so that every machine's rows come out the same. */
const sideOf = (name: string): Side => ({
  name,
  known: true,
  entry: undefined,
  watched: false,
  persona: findPersona([], name),
});

/** A plan for each name that a rename has touched, which leads to its present one. */
export function aliasPlans({ store }: Core): Plan[] {
  return [...readAliases(store)].map(([address, name]) => {
    const [from, to] = [sideOf(address), sideOf(name)];
    return { from, to, merges: !isSameName(address, name), agent: to.persona.agent };
  });
}

/** Brings every row and watch.toml up to date with the recorded renames. A file that cannot follow is reported. */
export function followRenames(core: Core, report: (problem: string) => void): void {
  const plans = aliasPlans(core);
  core.store.write((tx) => {
    for (const plan of plans) withoutLoosening(core, plan, () => renameRows(core, plan));
    const file = core.config.paths.watchToml;
    try {
      const source = readTextIfExists(file) ?? '';
      const edited = plans.reduce(
        (text, plan) => renameInFile(text, parseWatchedRepos(text, file), plan),
        source,
      );
      if (edited === source) return;
      // It may now have two entries of one name.
      parseWatchedRepos(edited, file);
      writeAtomically(file, edited);
      tx.changed('watch.toml', NO_ROW);
    } catch (error) {
      report(
        `A repo was renamed on another machine, and ${file} could not follow. Change the name there by hand. ${messageOf(error)}`,
      );
    }
  });
}
