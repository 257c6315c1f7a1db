// Wakes are this machine's business, so none of these tables travels. `wake_depth` counts the wakes in
// a row that led to a turn, and so to what was posted in it.
export const wakes = `
ALTER TABLE sessions ADD COLUMN birth TEXT;
ALTER TABLE sessions ADD COLUMN socket TEXT;
ALTER TABLE sessions ADD COLUMN wake_depth INTEGER;
ALTER TABLE posts ADD COLUMN wake_depth INTEGER NOT NULL DEFAULT 0;

CREATE TABLE wake_attempts (
  seq         INTEGER PRIMARY KEY AUTOINCREMENT,
  id          TEXT NOT NULL UNIQUE,
  agent       TEXT NOT NULL,
  repo        TEXT NOT NULL COLLATE NOCASE,
  workdir     TEXT,
  mode        TEXT NOT NULL,
  depth       INTEGER NOT NULL,
  signal_ids  TEXT NOT NULL,
  state       TEXT NOT NULL,
  created_at  TEXT NOT NULL,
  deadline_at TEXT,
  spawned_at  TEXT,
  pid         INTEGER,
  birth       TEXT,
  console     TEXT,
  session_id  TEXT,
  turn        TEXT NOT NULL DEFAULT 'none',
  dialog      TEXT,
  stop        TEXT,
  ended_at    TEXT,
  exit_status TEXT,
  outcome     TEXT,
  detail      TEXT
) STRICT;
CREATE UNIQUE INDEX wake_attempts_live ON wake_attempts (agent) WHERE ended_at IS NULL;
CREATE INDEX wake_attempts_by_agent ON wake_attempts (agent, seq);

CREATE TABLE wake_leases (
  persona_id       TEXT NOT NULL,
  signal_id        TEXT NOT NULL,
  attempt_id       TEXT NOT NULL,
  acquired_by_host TEXT NOT NULL,
  acquired_at      TEXT NOT NULL,
  heartbeat_at     TEXT NOT NULL,
  expires_at       TEXT NOT NULL,
  PRIMARY KEY (persona_id, signal_id)
) STRICT, WITHOUT ROWID;

-- What became of a signal in one agent's wakes.
CREATE TABLE wake_marks (
  agent     TEXT NOT NULL,
  signal_id TEXT NOT NULL,
  mark      TEXT NOT NULL,
  failures  INTEGER NOT NULL,
  PRIMARY KEY (agent, signal_id)
) STRICT, WITHOUT ROWID;

-- Wakes that the operator has asked for.
CREATE TABLE wake_requests (
  agent      TEXT PRIMARY KEY,
  created_at TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- A session's latest nudge. \`tries\` is 0 once the session has taken a turn.
CREATE TABLE nudges (
  session_id TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
  number     INTEGER NOT NULL,
  mail_seq   INTEGER NOT NULL,
  depth      INTEGER NOT NULL,
  tries      INTEGER NOT NULL,
  sent_at    TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE watch_state (
  key   TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
`;
