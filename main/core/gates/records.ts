import { type Approval, selectApprovals } from '../approvals/approval.ts';
import { actorLabel } from '../audit/record.ts';
import type { Context, Core } from '../operation/context.ts';
import { insertFact } from '../store/facts.ts';
import { isHold } from './judge.ts';
import type { Judged } from './match.ts';

// What the store holds on an issue's way through the gate. All of it is only ever added to.

export interface Gate {
  id: string;
  hlc: number;
  created_at: string;
  repo: string;
  subject: string;
  skill: string;
  branch: string | null;
  commit_hash: string | null;
  actor: string;
  result: 'clean' | 'issues';
  fingerprint: string;
}

/** A criterion with its verdict, and the approval that it went to the operator as. */
export type Result = Judged & { approval_id: string | null };

export interface GateDetails {
  issue: number;
  ac_source: 'issue' | 'requirement';
  decision: 'clean' | 'failed' | 'routed';
  results: Result[];
}

export interface Closure {
  hlc: number;
  subject: string;
  closed_at: string | null;
  actor: string;
  /** `outside`: not through Legion. */
  how: 'verified' | 'ungated' | 'forced' | 'outside';
  reason: string | null;
}

export interface Records {
  /** The latest of each. */
  gate: Gate | undefined;
  closure: Closure | undefined;
  /** Oldest first. */
  approvals: Approval[];
}

const GATE = 'id, hlc, created_at, repo, subject, skill, branch, commit_hash, actor, result, fingerprint';
const AMONG = 'subject IN (SELECT value FROM json_each(@subjects))';

/** Each subject's latest row of a table whose rows are only added. */
export function latestOf<Row extends { subject: string }>(
  { store }: Core,
  table: string,
  columns: string,
  keys: readonly string[],
): Map<string, Row> {
  const rows = store.all<Row>(
    `SELECT ${columns} FROM ${table} WHERE seq IN (SELECT (SELECT seq FROM ${table} WHERE subject = value ORDER BY hlc DESC, id DESC LIMIT 1) FROM json_each(@subjects))`,
    { subjects: JSON.stringify(keys) },
  );
  return new Map(rows.map((row) => [row.subject, row]));
}

function latestClosures(core: Core, keys: readonly string[]): Map<string, Closure> {
  return latestOf<Closure>(core, 'closures', 'hlc, subject, closed_at, actor, how, reason', keys);
}

/** Reads the records of many issues at once, and gives the way to each one's. */
export function readRecords(core: Core, keys: readonly string[]): (key: string) => Records {
  const gates = latestOf<Gate>(core, 'live_gates', GATE, keys);
  const closures = latestClosures(core, keys);
  const all = selectApprovals(core, `WHERE ${AMONG} ORDER BY a.hlc, a.id`, {
    subjects: JSON.stringify(keys),
  });
  const approvals = Map.groupBy(all, ({ subject }) => subject);
  return (key) => ({ gate: gates.get(key), closure: closures.get(key), approvals: approvals.get(key) ?? [] });
}

export function recordsOf(core: Core, key: string): Records {
  return readRecords(core, [key])(key);
}

/** The last approval of each criterion, by its key. */
export function lastApprovals({ approvals }: Pick<Records, 'approvals'>): Map<string, Approval> {
  return new Map(approvals.map((approval) => [approval.part, approval]));
}

export function holdsOf(records: Pick<Records, 'approvals'>): Approval[] {
  return [...lastApprovals(records).values()].filter(isHold);
}

/** Of these criteria, those whose last trip to the operator, from whichever issue, left them held. */
export function heldAnywhere(core: Core, keys: readonly string[]): Set<string> {
  const approvals = selectApprovals(
    core,
    'WHERE a.part IN (SELECT value FROM json_each(@keys)) ORDER BY a.hlc, a.id',
    {
      keys: JSON.stringify(keys),
    },
  );
  return new Set(holdsOf({ approvals }).map(({ part }) => part));
}

export function detailsOf({ store }: Core, { id }: Gate): GateDetails {
  const [json = ''] = store.column<string>('SELECT details FROM gates WHERE id = @id', { id });
  return JSON.parse(json) as GateDetails;
}

type NewGate = Pick<Gate, 'repo' | 'subject' | 'skill' | 'branch' | 'commit_hash' | 'fingerprint'>;

export function recordGate(context: Context, gate: NewGate, details: GateDetails): string {
  const { repo, subject, skill, branch, commit_hash, fingerprint } = gate;
  return insertFact(context, 'gates', {
    ...{ repo, subject, skill, branch, commit_hash, fingerprint },
    actor: actorLabel(context),
    result: details.decision === 'clean' ? 'clean' : 'issues',
    provenance: 'asserted',
    findings_count: details.results.filter(({ verdict }) => verdict !== 'pass').length,
    details: JSON.stringify({ skill, ...details }),
  }).id;
}

export function recordClosure(context: Context, closure: Omit<Closure, 'hlc' | 'actor'>): void {
  insertFact(context, 'closures', { ...closure, actor: actorLabel(context) });
}
