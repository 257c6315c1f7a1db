// Where names are stored. A test holds these lists to the schema, so a new column cannot be forgotten.

/**
 * How a column holds a name. `repo`: as it is spelt. `agent`: the address of the agent that owns it.
 * `address`: as a signal names it. `author`: a repo's or an agent's, in any spelling. `actor`: that, after `agent:`.
 */
export type Form = 'repo' | 'agent' | 'address' | 'author' | 'actor';

/** Columns whose whole value is a name. */
export const NAME_COLUMNS: Readonly<Record<string, Readonly<Record<string, Form>>>> = {
  repos: { name: 'repo' },
  checkouts: { repo: 'repo' },
  sessions: { repo: 'repo' },
  reflections: { repo: 'repo' },
  posts: { recipient: 'address' },
  retired_asks: { agent: 'agent' },
  documents: { owner: 'repo' },
  document_revisions: { actor: 'actor' },
  issues: { repo: 'repo' },
  issue_comments: { author: 'author' },
  pulls: { repo: 'repo', author: 'author' },
  pull_reviews: { author: 'author' },
  check_runs: { repo: 'repo' },
  awaited_merges: { repo: 'repo', actor: 'actor' },
  gates: { repo: 'repo', actor: 'actor' },
  gate_voids: { actor: 'actor' },
  findings: { repo: 'repo' },
  finding_outcomes: { actor: 'actor' },
  approvals: { repo: 'repo' },
  claims: { repo: 'repo', agent: 'agent' },
  closures: { actor: 'actor' },
  tasks: { from_repo: 'repo', to_repo: 'repo' },
  trust: { repo: 'repo' },
  capability_runs: { repo: 'repo', actor: 'actor' },
  handovers: { repo: 'repo' },
  broken_files: { repo: 'repo' },
  schedules: { repo: 'repo' },
  deferrals: { repo: 'repo' },
  predictions: { repo: 'repo', agent: 'agent' },
  prediction_states: { repo: 'repo', agent: 'agent' },
  witnesses: { actor: 'actor' },
  autonomy_modes: { repo: 'repo' },
  autonomy_budget: { repo: 'repo' },
  spend_sessions: { repo: 'repo' },
  wake_attempts: { repo: 'repo', agent: 'agent' },
  wake_holders: { agent: 'agent' },
  wake_leases: { persona_id: 'agent' },
  wake_marks: { agent: 'agent' },
  wake_requests: { agent: 'agent' },
  symbol_indexes: { repo: 'repo' },
  index_runs: { repo: 'repo' },
  index_requests: { repo: 'repo' },
  inventories: { repo: 'repo' },
  inventory_files: { repo: 'repo' },
};

/** Columns that have code of their own, in `mail.ts`, `embedded.ts` and the search index. */
export const SPECIAL_COLUMNS: readonly string[] = [
  'mailboxes.agent',
  'deliveries.agent',
  'issues.assignees',
  'tasks.after',
  'approvals.details',
  'schedules.command',
  'reflection_index.scope',
];

/** Columns, or whole tables, that look as if they should be renamed, and why they are not. */
export const EXEMPT_COLUMNS: Readonly<Record<string, string>> = {
  audit_log: 'The log is never rewritten',
  embedding_model: "A model's name",
  'changes.table_name': "A table's name",
  'origin.samples_from': 'A time',
  renames: 'It is the record of what the names were',
  'conflicts.table_name': "A table's name",
  'deletions.table_name': "A table's name",
  'gate_voids.superseded_by': "A gate's id",
  'check_runs.name': "The check's own name",
  'documents.name': "The document's own id",
  'schedules.name': "The schedule's own name",
  'mirrored_issues.assignees': "GitHub's logins",
};
