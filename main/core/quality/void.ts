import { recordDecision } from '../approvals/approval.ts';
import { actorLabel, recordAudit } from '../audit/record.ts';
import { auditRefusal } from '../audit/refusal.ts';
import { holdsOf, recordsOf } from '../gates/records.ts';
import { masked } from '../memory/draft.ts';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { plural } from '../platform/text.ts';
import { insertFact } from '../store/facts.ts';
import { retireVerdict } from '../uncertainty/gate-verdicts.ts';
import { type GateRow, gateById } from './rows.ts';
import type { VoidInput } from './schemas.ts';
import { isVerifySkill } from './standing.ts';

/** Retires a row that is known to be false. Its findings stay, since they are settled one by one. */
export function voidGate(context: Context, input: VoidInput): GateRow {
  const { id, repo, skill, result, commit_hash: commit } = gateById(context, input.id);
  const reason = masked(context, input.reason);
  const details = { gate: id, result, commit, reason };
  const attempt = { agent: repo, action: 'void-gate', targetType: 'gate', targetRef: skill, details };
  try {
    return context.store.write(() => {
      const gate = gateById(context, id);
      const superseded_by = replacementOf(context, gate, input['superseded-by']);
      if (gate.voided_at && (superseded_by ?? gate.superseded_by) === gate.superseded_by)
        throw new LegionError('Refused', `${id} is void already. Only a new --superseded-by can be added.`);
      const overrides = gate.voided_at ? [] : overridesOf(context, gate, reason);
      insertFact(context, 'gate_voids', { gate_id: id, actor: actorLabel(context), reason, superseded_by });
      if (commit) retireVerdict(context, { id, repo, skill, commit });
      recordAudit(context, {
        ...attempt,
        outcome: overrides.length > 0 ? 'override' : 'success',
        details: {
          ...details,
          superseded_by,
          ...(overrides.length > 0 && { overrides: overrides.join(' ') }),
        },
      });
      for (const override of overrides) context.notice(override);
      return gateById(context, id);
    });
  } catch (error) {
    throw auditRefusal(context, attempt, error);
  }
}

function replacementOf(context: Context, gate: GateRow, given: string | undefined): string | null {
  if (given === undefined) return null;
  const { id, repo, skill, voided_at } = gateById(context, given);
  if (id !== gate.id && !voided_at && repo === gate.repo && skill === gate.skill) return id;
  throw new LegionError(
    'InvalidInput',
    `--superseded-by must name another ${gate.skill} row of ${gate.repo} that is not void. \`legion quality-gate list\` shows them.`,
  );
}

/** What a void gets round, which only the operator may do. It lets go of the criteria that the row was holding. */
function overridesOf(context: Context, gate: GateRow, reason: string): string[] {
  const [subject] = context.store.column<string | null>('SELECT subject FROM gates WHERE id = @id', {
    id: gate.id,
  });
  const records = subject ? recordsOf(context, subject) : null;
  const holds = records ? holdsOf(records) : [];
  const older = gate.result === 'issues' ? olderClean(context, gate) : undefined;

  if (context.actor.kind !== 'operator' && (holds.length > 0 || older)) {
    const again = isVerifySkill(gate.skill) ? 'run `legion verify` again' : `run ${gate.skill} again`;
    const what =
      holds.length > 0
        ? 'a verify gate while a criterion is routed or rejected'
        : `this row, since that could bring back the older clean row ${older}`;
    throw new LegionError(
      'OperatorOnly',
      `Only the operator may void ${what}. Deal with the issues and ${again}, or ask with \`legion signal --to operator --verb request --note "..."\`.`,
    );
  }
  const waived = records?.gate?.id === gate.id ? holds : [];
  for (const hold of waived) recordDecision(context, hold, 'waived', reason);
  return [
    ...(waived.length > 0
      ? [`It lets go of ${plural(waived.length, 'hold')} on routed or rejected criteria.`]
      : []),
    ...(older ? [`The older clean row ${older} counts again, unless a newer row stands.`] : []),
  ];
}

/** Whether or not newer rows hide it today: those can be voided next. */
function olderClean({ store }: Context, { id }: GateRow): string | undefined {
  return store.column<string>(
    `SELECT older.id FROM gates g JOIN live_gates older ON older.repo = g.repo AND older.hlc < g.hlc
       AND iif(g.subject IS NULL, older.skill = g.skill AND older.commit_hash = g.commit_hash, older.subject = g.subject)
     WHERE g.id = @id AND older.result = 'clean' ORDER BY older.hlc DESC, older.id DESC LIMIT 1`,
    { id },
  )[0];
}
