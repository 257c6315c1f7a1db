import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { v7 } from 'uuid';
import { onTestFinished } from 'vitest';

// The Rust Legion's database at three ages. It only ever gained tables and columns.

const TOMB = 'deleted_at TEXT';
const GROWTH = {
  first: { reflections: 'id TEXT PRIMARY KEY, repo TEXT, text TEXT, created_at TEXT, embedding BLOB' },
  early: {
    reflections: `audience TEXT DEFAULT 'self', domain TEXT, tags TEXT, parent_id TEXT,
      recall_count INTEGER DEFAULT 0, last_recalled_at TEXT, handled_at TEXT`,
    board_reads: 'reader_repo TEXT PRIMARY KEY, last_read_at TEXT',
    tasks: `id TEXT PRIMARY KEY, from_repo TEXT, to_repo TEXT, text TEXT, context TEXT, priority TEXT DEFAULT 'med',
      status TEXT DEFAULT 'pending', note TEXT, created_at TEXT, updated_at TEXT, labels TEXT, acceptance TEXT`,
    schedules: `id TEXT PRIMARY KEY, name TEXT, cron TEXT, command TEXT, repo TEXT, enabled INTEGER DEFAULT 1,
      last_run TEXT, next_run TEXT, created_at TEXT`,
  },
  latest: {
    reflections: `updated_at TEXT, archived_at TEXT, expires_at TEXT, evergreen INTEGER DEFAULT 0, resolved_at TEXT,
      resolved_by_reflection_id TEXT, ${TOMB}`,
    board_reads: "last_read_id TEXT DEFAULT ''",
    tasks: TOMB,
    schedules: `active_start TEXT, active_end TEXT, updated_at TEXT, ${TOMB}`,
    watch_handled: 'signal_id TEXT, repo_name TEXT, handled_at TEXT, PRIMARY KEY (signal_id, repo_name)',
    documents: `id TEXT PRIMARY KEY, type TEXT, surface TEXT, status TEXT DEFAULT 'draft', priority TEXT, owner TEXT,
      payload TEXT, revision INTEGER DEFAULT 1, archived_at TEXT, created_at TEXT, updated_at TEXT, ${TOMB}`,
    audit_log: `id TEXT PRIMARY KEY, timestamp TEXT, agent TEXT, action TEXT, target_type TEXT, target_ref TEXT,
      task_id TEXT, source_type TEXT, details TEXT, outcome TEXT`,
    quality_gates: `id TEXT PRIMARY KEY, branch TEXT, commit_hash TEXT, skill TEXT, result TEXT, findings_count INTEGER,
      details TEXT, provenance TEXT, base TEXT, voided_at TEXT, void_reason TEXT, superseded_by TEXT, created_at TEXT`,
    quality_gate_findings: `id TEXT PRIMARY KEY, gate_id TEXT, branch TEXT, skill TEXT, origin_commit TEXT, file TEXT,
      line INTEGER, severity TEXT, summary TEXT, status TEXT, disposition_reason TEXT, resolved_by_commit TEXT,
      created_at TEXT, updated_at TEXT`,
    deferrals:
      'work_item_id TEXT PRIMARY KEY, repo TEXT, wake_at TEXT, note TEXT, created_at TEXT, updated_at TEXT',
    uncertainty_prediction: `id TEXT PRIMARY KEY, surface TEXT, feature_key TEXT, input_fingerprint TEXT, model TEXT,
      model_version TEXT, claimed_confidence REAL, prediction_payload TEXT, state TEXT, outcome_label TEXT,
      outcome_payload TEXT, outcome_correctness REAL, cohort_key TEXT, created_at TEXT, updated_at TEXT,
      witnessed_at TEXT, orphan_after TEXT, ${TOMB}`,
    autonomy_budget:
      'repo TEXT PRIMARY KEY, window_start TEXT, spent INTEGER, ceiling INTEGER, updated_at TEXT',
    rate_limit_samples: `id TEXT PRIMARY KEY, hostname TEXT, session_id TEXT, sampled_at TEXT, five_hour_pct REAL,
      five_hour_resets_at INTEGER, seven_day_pct REAL, seven_day_resets_at INTEGER, model TEXT, updated_at TEXT, ${TOMB}`,
    usage_samples: `id TEXT PRIMARY KEY, hostname TEXT, session_id TEXT, turn_index INTEGER, model TEXT,
      input_tokens INTEGER, output_tokens INTEGER, cache_write_tokens INTEGER, cache_read_tokens INTEGER,
      effective_tokens INTEGER, error_bytes INTEGER, sampled_at TEXT, updated_at TEXT, ${TOMB}`,
    health_samples: `id TEXT PRIMARY KEY, hostname TEXT, sampled_at TEXT, cpu_usage_pct REAL, load_avg_1 REAL,
      load_avg_5 REAL, load_avg_15 REAL, mem_usage_pct REAL, cpu_temp_celsius REAL, pressure REAL,
      cpu_core_count INTEGER, mem_total_bytes INTEGER, mem_used_bytes INTEGER, swap_total_bytes INTEGER,
      swap_used_bytes INTEGER, agents_active INTEGER`,
    wake_attempts: `attempt_id TEXT PRIMARY KEY, persona_id TEXT, repo_name TEXT, signal_ids TEXT, state TEXT,
      acquired_by_host TEXT, acquired_at TEXT, spawned_pid INTEGER, spawned_at TEXT, exit_observed_at TEXT,
      exited_at TEXT, exit_status TEXT, outcome TEXT, card_id TEXT, updated_at TEXT, ${TOMB}`,
    watch_heartbeat: 'host TEXT PRIMARY KEY, pid INTEGER, version TEXT, repo_count INTEGER, updated_at TEXT',
  },
};

export const AGES = Object.keys(GROWTH);

/** A time `ms` from now, as the Rust Legion wrote it. */
export const oldTime = (ms = 0) => new Date(Date.now() + ms).toISOString().replace('Z', '456789+00:00');

/** Makes a legion.db in `folder`. The connection stays open, as a daemon's does, so its rows are in the WAL. */
function openLegionDb(folder, age = 'latest') {
  fs.mkdirSync(folder, { recursive: true });
  const file = path.join(folder, 'legion.db');
  const db = new Database(file);
  db.pragma('journal_mode = WAL');
  db.pragma('synchronous = OFF');
  const stages = Object.values(GROWTH).slice(0, AGES.indexOf(age) + 1);
  for (const table of Object.keys(Object.assign({}, ...stages)))
    db.exec(`CREATE TABLE ${table} (${stages.flatMap((stage) => stage[table] ?? []).join()})`);

  // From an hour ago, a second apart.
  let offset = -3_600_000;
  function next() {
    offset += 1000;
    return oldTime(offset);
  }

  function insert(table, row) {
    const columns = Object.keys(row);
    db.prepare(`INSERT OR REPLACE INTO ${table} (${columns}) VALUES (@${columns.join(',@')})`).run(row);
    return row;
  }
  /** With a new id and the next time. */
  const add = (table, row) => insert(table, { id: v7(), created_at: next(), ...row });

  function update(table, id, row) {
    const columns = Object.keys(row).map((name) => `${name} = @${name}`);
    db.prepare(`UPDATE ${table} SET ${columns} WHERE id = @id`).run({ ...row, id });
  }

  return {
    ...{ file, db, insert, add, update },
    reflect: (text, rest) => add('reflections', { repo: 'api', text, ...rest }),
    post: (repo, text, rest) => add('reflections', { repo, text, audience: 'team', ...rest }),
    handled: ({ id }, repo_name) => insert('watch_handled', { signal_id: id, repo_name, handled_at: next() }),
    read: (reader_repo, { created_at }) => insert('board_reads', { reader_repo, last_read_at: created_at }),
    drained: (repo, { id, created_at }) =>
      insert('board_reads', {
        reader_repo: `${repo}::hook-drain`,
        last_read_at: created_at,
        last_read_id: id,
      }),
  };
}

/** As `openLegionDb`, closed when the test ends. */
export function createLegionDb(folder, age) {
  const old = openLegionDb(folder, age);
  onTestFinished(() => void old.db.close());
  return old;
}
