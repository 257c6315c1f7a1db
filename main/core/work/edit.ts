import { type Approval, recordDecision } from '../approvals/approval.ts';
import { criteriaOf, requirementsOf } from '../gates/criteria.ts';
import { placeOf } from '../gates/place.ts';
import { holdsOf, recordsOf } from '../gates/records.ts';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { cut, preview } from '../platform/text.ts';
import { outlineOf } from '../sources/body.ts';
import { changeIssue } from './change.ts';
import { type Changed, changedOf, checkBody, storable } from './issues.ts';
import type { EditIssueInput } from './schemas.ts';

const MOST_AUDITED = 20;

export async function editIssue(context: Context, input: EditIssueInput): Promise<Changed> {
  if (input.title === undefined && input.body === undefined)
    throw new LegionError('Usage', 'Give --title, --body or both.');
  const place = await placeOf(context, input.repo);
  const { number } = input;
  const title = input.title && storable(context, input.title);
  const body = input.body && bodyToStore(context, input.body, (await place.source.view(number)).body);
  const listOf = (text: string) => criteriaOf(outlineOf(text), requirementsOf(context)).list;

  let dropped: { holds: Approval[]; criteria: string[] } = { holds: [], criteria: [] };
  const applied = await changeIssue(
    context,
    place,
    { kind: 'edit', number, title, body },
    {
      details: { ...(title && { title }), body: body !== undefined },
      check(current) {
        if (body === undefined || body === current.body) return;
        checkBody(context, body);
        const kept = new Set(listOf(body).map(({ key }) => key));
        const gone = new Map(
          listOf(current.body).flatMap(({ key, text }) => (kept.has(key) ? [] : [[key, text]])),
        );
        const holds = holdsOf(recordsOf(context, current.key)).filter(({ part }) => gone.has(part));
        if (holds[0] && context.actor.kind !== 'operator') {
          throw new LegionError(
            'OperatorOnly',
            `This edit removes or rewords "${preview(holds[0].criterion, 120)}", which is with the operator or was rejected. Only the operator may do that. Keep it, and verify again with better evidence.`,
          );
        }
        dropped = { holds, criteria: [...gone.values()] };
      },
      after() {
        for (const hold of dropped.holds)
          recordDecision(context, hold, 'waived', 'The operator edited it out.');
        if (dropped.criteria.length === 0) return undefined;
        const removed_criteria = dropped.criteria.slice(0, MOST_AUDITED).map((text) => cut(text, 200));
        return { outcome: dropped.holds.length > 0 ? 'override' : 'success', details: { removed_criteria } };
      },
    },
  );
  return changedOf(place, applied);
}

/** A body that is written back as it was read keeps every byte, even the BOM that reading a file drops. */
function bodyToStore(context: Context, given: string, current: string): string {
  return current === given || current === `\uFEFF${given}` ? current : storable(context, given);
}
