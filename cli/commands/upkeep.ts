import { plural } from '../../main/core/platform/text.ts';
import { upkeepOperations as operations } from '../../main/core/upkeep/operations.ts';
import { verb } from '../command.ts';

export const commands = [
  verb({
    name: 'rename',
    summary: 'Give a repo or an agent a new name',
    about:
      'Its memory, mail, work, schedules and entry in watch.toml follow, in one transaction. The text of posts and the audit log stay as written. A name that is in use is merged with, unless both have an identity, an entry in watch.toml or a local issue of the same number. Only the operator may rename, and only while the agent is not running.',
    examples: ['legion rename --from api --to payments-api'],
    operation: operations['upkeep.rename'],
    text: ({ from, to, merged, changed, watch_toml }) =>
      [
        merged ? `merged ${from} into ${to}` : `renamed ${from} to ${to}`,
        ...Object.entries(changed).map(([table, count]) => `  ${table}: ${count}`),
        ...(watch_toml ? ['  watch.toml: updated'] : []),
      ].join('\n'),
  }),
  verb({
    name: 'cleanup',
    summary: 'Purge old tombstones and other dead records',
    about:
      'A tombstone records that something was deleted; once it is purged, an older export can bring that back. The boosts and links of deleted reflections, ended sessions, old lines of the telemetry and delivery logs, the code indexes of folders that are gone and the far end of the change log go too. No reflection is touched, live or archived, and neither is the audit log.',
    examples: ['legion cleanup', 'legion cleanup --retention-days 90'],
    operation: operations['upkeep.cleanup'],
    text: ({ retention_days, tombstones, orphans, sessions, changes, log_lines, indexes }) =>
      [
        `purged ${plural(tombstones, 'tombstone')} older than ${plural(retention_days, 'day')}`,
        `  records of deleted reflections: ${orphans}`,
        `  ended sessions: ${sessions}`,
        `  change log rows: ${changes}`,
        `  telemetry log lines: ${log_lines}`,
        `  code indexes of folders that are gone: ${indexes}`,
      ].join('\n'),
  }),
];
