import { actorLabel } from '../audit/record.ts';
import type { Context, Core } from '../operation/context.ts';
import { insertFact } from '../store/facts.ts';
import type { Params } from '../store/store.ts';
import type { Head } from './head.ts';
import type { Raised } from './raised.ts';

type FindingStatus = 'pending' | 'resolved' | 'dispositioned';

export interface Finding extends Raised {
  id: string;
  gate_id: string;
  repo: string;
  branch: string;
  skill: string;
  origin_commit: string;
  status: FindingStatus;
  disposition_reason: string | null;
  resolved_by_commit: string | null;
  /** Who dispositioned it, or whose run found it resolved. */
  settled_by: string | null;
  created_at: string;
  updated_at: string;
}

export const STATUS = "coalesce(o.status, 'pending')";

/** `rest` is SQL from code, over the finding `f` and its outcome `o`. */
export function selectFindings({ store }: Core, rest: string, params: Params): Finding[] {
  return store.all<Finding>(
    `SELECT f.id, f.gate_id, f.repo, f.branch, f.skill, f.origin_commit, f.file, f.line, f.severity, f.summary,
       ${STATUS} AS status, o.reason AS disposition_reason, o.commit_hash AS resolved_by_commit,
       o.actor AS settled_by, f.created_at, coalesce(o.created_at, f.created_at) AS updated_at
     FROM findings f LEFT JOIN finding_outcomes o
       ON o.seq = (SELECT seq FROM finding_outcomes WHERE finding_id = f.id ORDER BY hlc, id LIMIT 1)
     ${rest}`,
    params,
  );
}

export function findingById(core: Core, id: string): Finding | undefined {
  return selectFindings(core, 'WHERE f.id = @id', { id })[0];
}

export function pendingOn(core: Core, { repo, branch }: Pick<Head, 'repo' | 'branch'>): Finding[] {
  const sql = 'WHERE f.repo = @repo AND f.branch = @branch AND o.id IS NULL ORDER BY f.hlc';
  return selectFindings(core, sql, { repo, branch });
}

/** What keeps a skill from a clean verdict. `names` are the branch's, and a new one sheds no finding. */
export function blocking(
  core: Core,
  { repo, commit }: Head,
  names: readonly string[],
  skill: string,
): Finding[] {
  return selectFindings(
    core,
    `WHERE f.repo = @repo AND f.skill = @skill AND o.id IS NULL
       AND (f.branch IN (SELECT value FROM json_each(@names)) OR f.origin_commit = @commit) ORDER BY f.hlc`,
    { repo, names: JSON.stringify(names), commit, skill },
  );
}

/** Adds those that are not pending or dispositioned already, and says how many that was. */
export function addFindings(
  context: Context,
  { repo, branch, commit }: Head,
  gate: { id: string; skill: string },
  raised: readonly Raised[],
): number {
  const keyOf = ({ file, severity, summary }: Raised) => JSON.stringify([file, severity, summary]);
  const scope = { repo, branch, skill: gate.skill };
  const sql = `WHERE f.repo = @repo AND f.branch = @branch AND f.skill = @skill AND ${STATUS} != 'resolved'`;
  const known = new Set(selectFindings(context, sql, scope).map(keyOf));
  const before = known.size;
  for (const finding of raised) {
    if (known.has(keyOf(finding))) continue;
    known.add(keyOf(finding));
    insertFact(context, 'findings', { ...scope, ...finding, gate_id: gate.id, origin_commit: commit });
  }
  return known.size - before;
}

type Outcome = { status: 'resolved'; commit_hash: string } | { status: 'dispositioned'; reason: string };

export function settle(context: Context, { id }: Finding, outcome: Outcome): void {
  insertFact(context, 'finding_outcomes', { finding_id: id, actor: actorLabel(context), ...outcome });
}

export const placeOfFinding = ({ file, line }: Pick<Raised, 'file' | 'line'>) =>
  line === null ? file : `${file}:${line}`;
