import { createHash } from 'node:crypto';
import { recordAudit } from '../audit/record.ts';
import { auditRefusal } from '../audit/refusal.ts';
import { criteriaOf, requirementsOf } from '../gates/criteria.ts';
import { attemptOn, type Place, placeOf } from '../gates/place.ts';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { outlineOf } from '../sources/body.ts';
import { gatedRepo, type Head, headOf } from './head.ts';
import { type BodyCheck, bodySkeleton, checkBody } from './pr-body.ts';
import { listed } from './prose.ts';
import { recordRun } from './run.ts';
import type { WriteCheckInput } from './schemas.ts';
import { PR_WRITE } from './standing.ts';

export interface JudgedBody extends BodyCheck {
  issue: number;
  /** It outlasts a change of number. */
  issue_key: string;
  digest: string;
  /** A body to fill in, when this one does not pass. */
  skeleton: string | null;
}

export interface WriteCheck extends JudgedBody, Omit<Head, 'folder'> {
  /** Of the gate's row. */
  id: string;
  result: 'clean' | 'issues';
}

/** Tells one body from another, however its lines end. */
export function digestOf(body: string): string {
  return createHash('sha256').update(body.trim().replace(/\s+/g, ' ')).digest('hex').slice(0, 16);
}

/** Checks a body against the issue as its source has it now. It records nothing. */
export async function judgeBody(
  context: Context,
  { source }: Place,
  number: number,
  body: string,
): Promise<JudgedBody> {
  const issue = await source.view(number);
  const criteria = criteriaOf(outlineOf(issue.body), requirementsOf(context));
  if (criteria.problem !== null)
    throw new LegionError('GateRefused', `The criteria of #${number} cannot be read. ${criteria.problem}`);
  const subject = { number, slug: source.slug, criteria: criteria.list };
  const check = checkBody(body, subject);
  const canHelp = check.problems.length > 0 && criteria.list.length > 0;
  return {
    ...check,
    issue: number,
    issue_key: issue.key,
    digest: digestOf(body),
    skeleton: canHelp ? bodySkeleton(subject) : null,
  };
}

/** Why a body does not pass, with the skeleton of one that will. */
export function explainBody({ issue, problems, skeleton }: JudgedBody): string {
  const help = skeleton ? `\n\nThis body passes once its comments are replaced:\n\n${skeleton}` : '';
  return `The body does not pass the write check for #${issue}.\n${listed(problems)}${help}`;
}

/** Records the `legion-pr-write` gate that a judged body has earned, and gives its id. The caller audits. */
export function recordBodyGate(
  context: Context,
  head: Head,
  { issue, issue_key, digest, problems, mapping }: JudgedBody,
  confidence?: number,
): string {
  return recordRun(context, head, {
    skill: PR_WRITE,
    result: problems.length > 0 ? 'issues' : 'clean',
    provenance: 'validated',
    base: null,
    // A refusal is the validator's verdict, and not what the author was sure of.
    confidence: problems.length > 0 ? undefined : confidence,
    findings: [],
    findingsCount: problems.length,
    details: { issue, issue_key, digest, criteria: mapping.length, problems: problems.slice(0, 20) },
  }).id;
}

export async function writeCheck(context: Context, input: WriteCheckInput): Promise<WriteCheck> {
  const place = await placeOf(context, gatedRepo(context, input.repo));
  const attempt = attemptOn(place, 'write-check', input.issue);
  try {
    const head = headOf(context, place.repo);
    const judged = await judgeBody(context, place, input.issue, input.body);
    const { repo, branch, commit } = head;
    const result = judged.problems.length > 0 ? 'issues' : 'clean';
    const id = recordBodyGate(context, head, judged, input.confidence);
    recordAudit(context, {
      ...attempt,
      outcome: result === 'clean' ? 'success' : 'failure',
      details: { gate: id, branch, commit, problems: judged.problems.length },
    });
    for (const warning of judged.warnings) context.notice(warning);
    return { id, repo, branch, commit, result, ...judged };
  } catch (error) {
    throw auditRefusal(context, attempt, error);
  }
}
