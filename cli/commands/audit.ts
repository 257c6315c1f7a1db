import type { AuditRow } from '../../main/core/audit/list.ts';
import { auditOperations as operations } from '../../main/core/audit/operations.ts';
import type { VerifyInput } from '../../main/core/audit/schemas.ts';
import { flag } from '../../main/core/operation/fields.ts';
import { MAX_LIMIT } from '../../main/core/operation/limit.ts';
import { LegionError } from '../../main/core/platform/errors.ts';
import { plural } from '../../main/core/platform/text.ts';
import type { Call } from '../call.ts';
import { command } from '../command.ts';
import { printNotice } from '../output.ts';

export const commands = [
  command({
    name: 'audit',
    summary: 'Read the log of changes, refusals and overrides, newest first',
    about:
      'Each row carries a hash that covers the row before it. --verify walks the whole chain, names the first row that was altered or removed, and then exits 1.',
    examples: [
      'legion audit --repo myproject --limit 20',
      'legion audit --outcome override,rejected --since 7d',
      'legion audit --csv > audit.csv',
      'legion audit --verify',
    ],
    fields: {
      ...operations['audit.export'].input.shape,
      csv: flag('Print CSV that is safe to open in a spreadsheet'),
      verify: flag('Check that no row was altered or removed'),
      ...operations['audit.verify'].input.shape,
    },
    async run(call, { csv, verify, head, ...filters }) {
      if (verify) {
        const [other] = [...Object.keys(filters), ...(csv ? ['csv'] : [])];
        if (other)
          throw new LegionError('Usage', `--verify checks the whole log, so it takes no --${other}.`);
        return verifyChain(call, { head });
      }
      if (head) throw new LegionError('Usage', '--head goes with --verify.');
      if (csv) {
        const exported = await call.invoke(operations['audit.export'], filters);
        return call.show(exported, () => exported.csv.replace(/\n$/, ''));
      }
      const { rows, next } = await call.invoke(operations['audit.list'], filters);
      call.show(rows, () => rows.map(renderRow).join('\n'));
      if (next !== null && rows.length === MAX_LIMIT)
        printNotice('There are older rows. --csv prints them all, and --until goes further back.');
    },
  }),
];

/** The line names the repo and not the actor, so a decision would read as the agent's own. */
const NAMES_ITS_ACTOR = ['approve', 'reject'];

function renderRow(row: AuditRow): string {
  const { timestamp, agent, actor, action, target_type, target_ref, outcome, task_id } = row;
  const by = NAMES_ITS_ACTOR.includes(action) ? ` by:${actor}` : '';
  return `${timestamp.slice(0, 19)} ${agent} ${action} ${target_type} #${target_ref} [${outcome}] task:${task_id ?? '-'}${by}`;
}

async function verifyChain(call: Call, input: VerifyInput): Promise<void> {
  const result = await call.invoke(operations['audit.verify'], input);
  const { rows, head, breach } = result;
  call.show(result, () =>
    breach ? '' : `The audit log is intact: ${plural(rows, 'row')}.${head ? `\nhead: ${head}` : ''}`,
  );
  if (breach) call.fail(`The audit log was changed. ${breach.message}`);
}
