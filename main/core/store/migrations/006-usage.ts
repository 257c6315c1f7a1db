// Percentages are of what is used, and a reset time is in epoch seconds, as Claude Code gives it.
export const usage = `
CREATE TABLE health_samples (
  id               TEXT NOT NULL,
  hostname         TEXT NOT NULL,
  sampled_at       TEXT NOT NULL,
  cpu_usage_pct    REAL NOT NULL,
  cpu_core_count   INTEGER NOT NULL,
  load_avg_1       REAL,
  load_avg_5       REAL,
  load_avg_15      REAL,
  mem_total_bytes  INTEGER NOT NULL,
  mem_used_bytes   INTEGER NOT NULL,
  mem_usage_pct    REAL NOT NULL,
  swap_total_bytes INTEGER,
  swap_used_bytes  INTEGER,
  cpu_temp_celsius REAL,
  agents_active    INTEGER NOT NULL,
  pressure         REAL NOT NULL,
  PRIMARY KEY (hostname, sampled_at)
) STRICT, WITHOUT ROWID;

-- A row for each change of the figures. While they hold, its sampled_at moves on.
CREATE TABLE rate_limit_samples (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  hostname            TEXT NOT NULL,
  session_id          TEXT NOT NULL,
  sampled_at          TEXT NOT NULL,
  five_hour_pct       REAL,
  five_hour_resets_at INTEGER,
  seven_day_pct       REAL,
  seven_day_resets_at INTEGER,
  model               TEXT
) STRICT;
CREATE INDEX rate_limit_samples_by_host ON rate_limit_samples (hostname, hlc);

-- A session's last reply. Before its first, the counts are 0 and the row only names the model.
CREATE TABLE usage_samples (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  hostname           TEXT NOT NULL,
  session_id         TEXT NOT NULL,
  sampled_at         TEXT NOT NULL,
  turn_index         INTEGER,
  model              TEXT,
  input_tokens       INTEGER NOT NULL,
  output_tokens      INTEGER NOT NULL,
  cache_write_tokens INTEGER NOT NULL,
  cache_read_tokens  INTEGER NOT NULL,
  effective_tokens   INTEGER NOT NULL,
  error_bytes        INTEGER NOT NULL
) STRICT;
CREATE INDEX usage_samples_by_host ON usage_samples (hostname, hlc);
CREATE INDEX usage_samples_by_session ON usage_samples (session_id, hlc);

CREATE TABLE autonomy_budget (
  repo         TEXT PRIMARY KEY COLLATE NOCASE,
  window_start TEXT NOT NULL,
  spent        INTEGER NOT NULL,
  ceiling      INTEGER NOT NULL,
  updated_at   TEXT NOT NULL
) STRICT, WITHOUT ROWID;
`;
