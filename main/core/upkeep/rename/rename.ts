import { parseWatchedRepos } from '../../agents/watch-file.ts';
import { recordAudit, requireOperator } from '../../audit/record.ts';
import { auditRefusal } from '../../audit/refusal.ts';
import type { Context } from '../../operation/context.ts';
import { LegionError } from '../../platform/errors.ts';
import { readTextIfExists, writeAtomically } from '../../platform/files.ts';
import { insertFact } from '../../store/facts.ts';
import type { RenameInput } from '../schemas.ts';
import { obstacleTo } from './obstacles.ts';
import { planRename, travels } from './plan.ts';
import { renameRows } from './rows.ts';
import { renameInFile } from './watch-file.ts';

export interface Renamed {
  from: string;
  to: string;
  /** Whether the new name was in use, so that the two are now one. */
  merged: boolean;
  /** How many names were changed, by table. */
  changed: Record<string, number>;
  watch_toml: boolean;
}

export function rename(context: Context, input: RenameInput): Renamed {
  const about = { agent: input.from, targetType: 'repo', targetRef: input.from };
  requireOperator(context, 'rename', 'rename a repo or an agent', about);
  const file = context.config.paths.watchToml;
  let replaced: string | undefined;
  try {
    // The store's write lock also keeps other processes from editing watch.toml.
    return context.store.write((tx) => {
      const source = readTextIfExists(file) ?? '';
      const watched = parseWatchedRepos(source, file);
      const plan = planRename(context, watched, input);
      const obstacle = obstacleTo(context, watched, plan);
      if (obstacle) throw new LegionError('Refused', obstacle);

      const edited = renameInFile(source, watched, plan);
      const renamed = {
        from: plan.from.name,
        to: plan.to.name,
        merged: plan.merges,
        changed: renameRows(context, plan),
        watch_toml: edited !== source,
      };
      if (travels(context)) insertFact(context, 'renames', { old_name: renamed.from, new_name: renamed.to });
      recordAudit(context, {
        ...about,
        agent: renamed.to,
        action: 'rename',
        outcome: 'success',
        details: renamed,
      });
      // Last, so that only the commit can still fail. After a crash just here, the same command finishes the job.
      if (renamed.watch_toml) {
        tx.changed('watch.toml', renamed.to);
        writeAtomically(file, edited);
        replaced = source;
      }
      return renamed;
    });
  } catch (error) {
    if (replaced !== undefined) writeAtomically(file, replaced);
    throw auditRefusal(context, { ...about, action: 'rename', details: { to: input.to } }, error);
  }
}
