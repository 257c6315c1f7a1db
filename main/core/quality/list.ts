import { callersRepo, canonicalRepo } from '../agents/repos.ts';
import type { Context } from '../operation/context.ts';
import { wayToMore } from '../operation/limit.ts';
import { dateRange, inRange } from '../platform/dates.ts';
import { LegionError } from '../platform/errors.ts';
import { repoHere } from './head.ts';
import { type Finding, STATUS, selectFindings } from './ledger.ts';
import { type GateRow, selectGates } from './rows.ts';
import type { FindingsInput, ListInput, StatsInput } from './schemas.ts';
import { VERIFY } from './standing.ts';

export interface SkillStats {
  skill: string;
  runs: number;
  clean: number;
  issues: number;
  /** The share of runs that found issues, from 0 to 1. */
  catch_rate: number;
  total_findings: number;
  max_findings: number;
}

/** Every issue's verify rows count as one skill. */
const FAMILY = `iif(g.skill LIKE '${VERIFY}:%', '${VERIFY}', g.skill)`;
const GATE_FILTER = `(@repo IS NULL OR g.repo = @repo) AND (@branch IS NULL OR g.branch = @branch)
  AND (@skill IS NULL OR @skill IN (lower(g.skill), ${FAMILY})) AND ${inRange('g.created_at')}`;

/** The named repo, else the one that the caller stands in, else all of them. */
function filterOf(context: Context, input: StatsInput) {
  if (input.repo !== undefined && input['all-repos'])
    throw new LegionError('Usage', '--repo cannot be combined with --all-repos.');
  const repo = input['all-repos'] ? null : (input.repo ?? repoHere(context) ?? callersRepo(context));
  return {
    repo: repo ? canonicalRepo(context, repo) : null,
    branch: input.branch ?? null,
    skill: input.skill ?? null,
    ...dateRange(input, context.clock()),
  };
}

/** `rows` has one more than was asked for when there are more. */
function within<Row>(context: Context, limit: number, rows: Row[]): Row[] {
  if (rows.length > limit) context.notice(`These are the newest ${limit}. ${wayToMore(limit)}`);
  return rows.slice(0, limit);
}

/** Newest first, voided rows included. */
export function listGates(context: Context, input: ListInput): GateRow[] {
  const { result = null, commit = null, limit } = input;
  const sql = `WHERE ${GATE_FILTER} AND (@result IS NULL OR g.result = @result)
    AND (@commit IS NULL OR instr(g.commit_hash, @commit) = 1) ORDER BY g.hlc DESC LIMIT @limit + 1`;
  return within(
    context,
    limit,
    selectGates(context, sql, { ...filterOf(context, input), result, commit, limit }),
  );
}

export function gateStats(context: Context, input: StatsInput): SkillStats[] {
  return context.store.all<SkillStats>(
    `SELECT iif(@skill IS NULL, ${FAMILY}, @skill) AS skill, count(*) AS runs, sum(result = 'clean') AS clean,
       sum(result = 'issues') AS issues, avg(result = 'issues') AS catch_rate,
       sum(findings_count) AS total_findings, max(findings_count) AS max_findings
     FROM live_gates g WHERE ${GATE_FILTER} GROUP BY 1 ORDER BY 1`,
    filterOf(context, input),
  );
}

/** Newest first. */
export function listFindings(context: Context, input: FindingsInput): Finding[] {
  const { status = null, limit } = input;
  const sql = `WHERE (@repo IS NULL OR f.repo = @repo) AND (@branch IS NULL OR f.branch = @branch)
    AND (@skill IS NULL OR f.skill = @skill) AND (@status IS NULL OR ${STATUS} = @status)
    AND ${inRange('f.created_at')} ORDER BY f.hlc DESC LIMIT @limit + 1`;
  return within(context, limit, selectFindings(context, sql, { ...filterOf(context, input), status, limit }));
}
