import * as z from 'zod/mini';
import { nameProblem } from '../../agents/names.ts';
import { refProblem } from '../../git/refs.ts';
import { rowKey } from '../../store/outbox.ts';
import type { SqlValue } from '../../store/store.ts';
import { BASES, LABELS, WITNESS_KINDS } from '../../uncertainty/prediction.ts';
import { probability } from '../../uncertainty/schemas.ts';
import { json, oneOf, TIME } from './values.ts';

// What becomes of each table of the store in an export. A test fails when a migration adds one that is not here.

export type Row = Record<string, SqlValue>;

export interface Table {
  /** The columns that tell a row from the others. The default is `id`. */
  key?: readonly string[];
  /** Whether the file's version replaces the one that is here. Without it, a row never changes. Edited rows merge by field instead. */
  wins?(theirs: Row, ours: Row): boolean;
  /** What a value must be, where its column's type and name say too little. */
  checks?: Readonly<Record<string, z.ZodMiniType>>;
  /** The SQL test for the rows that are exported at all. */
  only?: string;
  /** The SQL test for the rows that belong to `@repo`. Without it, one repo's export leaves the table out. */
  ofRepo?: string;
}

const laterClock = (theirs: Row, ours: Row) => Number(theirs.hlc) > Number(ours.hlc);

const OWN = 'repo = @repo';
const among = (column: string, table: string, test = OWN) =>
  `${column} IN (SELECT id FROM ${table} WHERE ${test})`;

const NUMBER = z.int().check(z.minimum(1), z.maximum(999_999_999));
// These reach git's command line.
const branch = z.string().check(z.refine((name) => refProblem(name) === null));
const commit = z.string().check(z.regex(/^[0-9a-f]{40,64}$/));
const GIVEN_NAME = z.string().check(z.refine((name) => nameProblem(name) === null));
const strings = z.array(z.string());
const maybe = z.nullable(z.string());
const outline = z.object({
  criteria: strings,
  traces: z.array(z.object({ document: z.string(), criteria: z.nullable(strings) })),
  trace_problem: z.optional(maybe),
  criteria_problem: z.optional(maybe),
});
/** The details of a verify that an issue's gate reads. Those of any other row are its skill's own. */
export const VERIFY_DETAILS = json(z.object({ results: z.array(z.object({ verdict: z.string() })) }));
const dependency = z.union([
  z.object({ kind: z.literal('task'), id: z.string() }),
  z.object({ kind: z.literal('issue'), key: z.string(), repo: z.string(), number: z.number() }),
]);

/** In the order in which they are written and merged: what settles an ask comes before the ask. */
const TABLES = {
  audit_log: { checks: { details: json(z.object({})) } },
  deletions: {
    // The row is gone, so only the audit log knows whose it was.
    ofRepo: `key IN (SELECT target_ref FROM audit_log WHERE action = 'delete-reflection' AND agent = @repo)`,
  },
  renames: { checks: { old_name: GIVEN_NAME, new_name: GIVEN_NAME } },
  repos: { key: ['name'], ofRepo: 'name = @repo', checks: { name: z.string().check(z.regex(/\S/)) } },
  resolutions: { ofRepo: among('post_id', 'reflections') },
  retired_asks: { ofRepo: among('ask_id', 'reflections') },
  wake_marks: {
    key: ['agent', 'signal_id'],
    wins: (theirs, ours) => ours.mark === 'retry' && theirs.mark !== 'retry',
    checks: { mark: oneOf('handled', 'retry', 'given-up', 'dismissed') },
    ofRepo: among('signal_id', 'reflections'),
  },
  reflections: {
    wins: laterClock,
    checks: { audience: oneOf('self', 'team') },
    ofRepo: OWN,
  },
  boosts: { ofRepo: among('reflection_id', 'reflections') },
  decision_links: { ofRepo: `${among('post_id', 'reflections')} OR ${among('decision_id', 'reflections')}` },
  mailboxes: { key: ['agent'], ofRepo: 'true' },
  document_revisions: {
    checks: { payload: json(z.unknown()) },
    ofRepo: among('document_id', 'documents', 'owner = @repo'),
  },
  documents: { wins: laterClock, ofRepo: 'owner = @repo' },
  issues: {
    wins: laterClock,
    checks: {
      number: NUMBER,
      state: oneOf('open', 'closed'),
      labels: json(strings),
      assignees: json(strings),
      outline: json(outline),
    },
    ofRepo: OWN,
  },
  pulls: {
    // A merge is in git, and no later edit undoes it.
    wins: (theirs, ours) =>
      (theirs.state === 'merged') === (ours.state === 'merged')
        ? laterClock(theirs, ours)
        : theirs.state === 'merged',
    checks: {
      number: NUMBER,
      state: oneOf('open', 'closed', 'merged'),
      ...{ head: branch, base: branch, head_sha: commit, merge_sha: commit },
      ...{ labels: json(strings), closes: json(strings) },
    },
    ofRepo: OWN,
  },
  pull_reviews: {
    checks: {
      state: oneOf('APPROVED', 'CHANGES_REQUESTED', 'COMMENTED'),
      comments: json(z.array(z.object({ path: z.string(), line: z.number(), body: z.string() }))),
    },
    ofRepo: among('pull_id', 'pulls'),
  },
  issue_comments: { ofRepo: `${among('issue_id', 'issues')} OR ${among('issue_id', 'pulls')}` },
  gate_voids: { ofRepo: among('gate_id', 'gates') },
  gates: {
    checks: {
      result: oneOf('clean', 'issues'),
      provenance: oneOf('validated', 'asserted'),
      details: json(z.object({})),
    },
    ofRepo: OWN,
  },
  findings: { checks: { severity: oneOf('high', 'med', 'low') }, ofRepo: OWN },
  finding_outcomes: {
    checks: { status: oneOf('resolved', 'dispositioned') },
    ofRepo: among('finding_id', 'findings'),
  },
  approvals: {
    checks: { details: json(z.object({ number: z.number(), title: z.string(), criterion: z.string() })) },
    ofRepo: OWN,
  },
  decisions: {
    checks: { outcome: oneOf('approved', 'rejected', 'superseded', 'waived'), despite: json(strings) },
    ofRepo: among('approval_id', 'approvals'),
  },
  claims: { checks: { state: oneOf('started', 'blocked', 'released') }, ofRepo: OWN },
  closures: {
    checks: { how: oneOf('verified', 'ungated', 'forced', 'outside') },
    ofRepo: `subject IN (SELECT 'local:' || id FROM issues WHERE ${OWN}
      UNION SELECT subject FROM gates WHERE ${OWN} UNION SELECT subject FROM claims WHERE ${OWN})`,
  },
  tasks: {
    wins: laterClock,
    checks: {
      priority: oneOf('low', 'med', 'high'),
      status: oneOf('pending', 'accepted', 'blocked', 'done', 'cancelled'),
      after: json(z.array(dependency)),
    },
    ofRepo: '@repo IN (from_repo, to_repo)',
  },
  schedules: { wins: laterClock, checks: { next_run: TIME, last_run: TIME }, ofRepo: OWN },
  deferrals: { wins: laterClock, ofRepo: OWN },
  predictions: {
    checks: {
      claimed_confidence: probability,
      basis: oneOf(...BASES),
      orphan_after: TIME,
      prediction_payload: json(z.unknown()),
    },
    ofRepo: OWN,
  },
  witnesses: {
    checks: {
      kind: oneOf(...WITNESS_KINDS),
      outcome_label: oneOf(...LABELS),
      outcome_correctness: probability,
      outcome_payload: json(z.unknown()),
    },
    ofRepo: among('prediction_id', 'predictions'),
  },
  health_samples: { key: ['hostname', 'sampled_at'] },
  rate_limit_samples: { wins: (theirs, ours) => String(theirs.sampled_at) > String(ours.sampled_at) },
  usage_samples: {},
  autonomy_budget: {
    key: ['repo'],
    wins: (theirs, ours) => String(theirs.updated_at) > String(ours.updated_at),
    checks: { window_start: TIME },
    ofRepo: OWN,
  },
  wake_attempts: {
    // A wake that is under way is a process on this machine.
    only: 'ended_at IS NOT NULL',
    checks: { state: oneOf('done', 'failed', 'timeout', 'abandoned'), signal_ids: json(strings) },
    ofRepo: OWN,
  },
  conflicts: {},
  imported: { key: ['source', 'key'], checks: { seen: json(z.unknown()) } },
} satisfies Record<string, Table>;

export type TableName = keyof typeof TABLES;
export const TABLE_NAMES = Object.keys(TABLES) as TableName[];
export const keyColumns = (name: TableName) => tableOf(name).key ?? ['id'];
export const tableOf = (name: TableName): Table => TABLES[name];
/** As the change log names a row. */
export const keyOf = (name: TableName, row: Row) => rowKey(...keyColumns(name).map((column) => row[column]));
export const isTableName = (name: unknown): name is TableName =>
  typeof name === 'string' && Object.hasOwn(TABLES, name);

export const POST_CHECKS: Table['checks'] = {
  kind: oneOf('musing', 'signal', 'ask'),
  details: json(z.record(z.string(), z.string())),
};

/** The tables that have no lines of their own. */
export const WITHOUT_LINES = {
  /** Inside the line of a reflection, and of a mailbox. */
  nested: ['posts', 'deliveries'],
  /** Worked out again from what is imported. */
  derived: [
    'reflection_index',
    'document_index',
    'boost_totals',
    'prediction_states',
    'calibration_snapshots',
    'embeddings',
    'embedding_model',
    'unembedded',
  ],
  /** True only of this machine: its processes, its folders and its cache of GitHub. */
  local: [
    'origin',
    'changes',
    'link_state',
    'link_refusals',
    'displaced_roots',
    'early_audit',
    'checkouts',
    'sessions',
    'session_marks',
    'trust',
    'broken_files',
    'capability_runs',
    'handovers',
    'nudges',
    'wake_leases',
    'wake_holders',
    'wake_requests',
    'autonomy_modes',
    'watch_state',
    'peers',
    'mirrored_issues',
    'mirrored_pages',
    'source_states',
    'source_pauses',
    'unfinished_comments',
    'spend_roots',
    'spend_files',
    'spend_sessions',
    'spend_replies',
    'spend_totals',
    'check_runs',
    'seen_pulls',
    'awaited_merges',
    'symbol_indexes',
    'index_runs',
    'index_requests',
    'panel_runs',
    'inventories',
    'inventory_files',
    'import_edges',
    'css_symbols',
  ],
} as const;
