// Rows that will travel between machines carry `id`, `origin` and `hlc`, and have no unique or
// foreign key besides `id`, so that another machine's row can never be refused. `seq` is local
// arrival order. AUTOINCREMENT keeps it from being reused after a delete, since cursors point at it.
export const foundation = `
CREATE TABLE origin (
  id  TEXT NOT NULL,
  hlc INTEGER NOT NULL
) STRICT;
INSERT INTO origin VALUES (lower(hex(randomblob(8))), 0);

CREATE TABLE changes (
  seq        INTEGER PRIMARY KEY AUTOINCREMENT,
  table_name TEXT NOT NULL,
  key        TEXT NOT NULL
) STRICT;

CREATE TABLE deletions (
  id TEXT PRIMARY KEY, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  table_name TEXT NOT NULL,
  key        TEXT NOT NULL
) STRICT;

CREATE TABLE audit_log (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  actor       TEXT NOT NULL,
  agent       TEXT NOT NULL,
  action      TEXT NOT NULL,
  target_type TEXT NOT NULL,
  target_ref  TEXT NOT NULL,
  task_id     TEXT,
  source_type TEXT NOT NULL,
  details     TEXT,
  outcome     TEXT NOT NULL,
  hash        TEXT NOT NULL
) STRICT;
CREATE INDEX audit_log_chain ON audit_log (origin, seq);

CREATE TABLE repos (
  name TEXT PRIMARY KEY COLLATE NOCASE
) STRICT, WITHOUT ROWID;

CREATE TABLE checkouts (
  dir  TEXT PRIMARY KEY,
  repo TEXT NOT NULL COLLATE NOCASE
) STRICT, WITHOUT ROWID;

CREATE TABLE sessions (
  id           TEXT PRIMARY KEY,
  repo         TEXT NOT NULL COLLATE NOCASE,
  cwd          TEXT NOT NULL,
  branch       TEXT,
  pid          INTEGER,
  state        TEXT NOT NULL,
  started_at   TEXT NOT NULL,
  last_seen_at TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_by_repo ON sessions (repo, last_seen_at);
CREATE INDEX sessions_open ON sessions (last_seen_at) WHERE state != 'ended';

CREATE TABLE session_marks (
  session_id TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
  mark       TEXT NOT NULL,
  value      INTEGER NOT NULL,
  PRIMARY KEY (session_id, mark)
) STRICT, WITHOUT ROWID;

CREATE TABLE reflections (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  repo        TEXT NOT NULL COLLATE NOCASE,
  audience    TEXT NOT NULL,
  domain      TEXT,
  tags        TEXT NOT NULL,
  parent_id   TEXT,
  branch      TEXT,
  session_id  TEXT,
  updated_at  TEXT,
  archived_at TEXT,
  text        TEXT NOT NULL
) STRICT;
CREATE INDEX reflections_by_time ON reflections (created_at);
CREATE INDEX reflections_by_repo ON reflections (repo, created_at);
CREATE INDEX reflections_by_domain ON reflections (domain, repo, created_at) WHERE domain IS NOT NULL;
CREATE INDEX reflections_by_branch ON reflections (repo, branch, created_at) WHERE branch IS NOT NULL;
CREATE INDEX reflections_by_parent ON reflections (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX reflections_by_session ON reflections (session_id) WHERE session_id IS NOT NULL;

CREATE VIRTUAL TABLE reflection_index USING fts5 (
  terms, scope,
  tokenize = "porter unicode61 remove_diacritics 0 categories 'L* N* M* Co' tokenchars '+#'"
);
INSERT INTO reflection_index (reflection_index, rank) VALUES ('secure-delete', 1);

CREATE TABLE boosts (
  id TEXT PRIMARY KEY, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  reflection_id TEXT NOT NULL
) STRICT;
CREATE INDEX boosts_by_reflection ON boosts (reflection_id);

-- The sum of a reflection's boosts, kept small so that ranking can consult it for every match.
CREATE TABLE boost_totals (
  seq     INTEGER PRIMARY KEY REFERENCES reflections ON DELETE CASCADE,
  count   INTEGER NOT NULL,
  last_at TEXT NOT NULL
) STRICT;

CREATE TABLE decision_links (
  id TEXT PRIMARY KEY, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  post_id     TEXT NOT NULL,
  decision_id TEXT NOT NULL
) STRICT;
CREATE INDEX decision_links_by_post ON decision_links (post_id);
CREATE INDEX decision_links_by_decision ON decision_links (decision_id);

-- What a reflection with the audience 'team' adds. It travels with that reflection.
CREATE TABLE posts (
  seq        INTEGER PRIMARY KEY REFERENCES reflections ON DELETE CASCADE,
  thread_id  TEXT NOT NULL,
  expires_at TEXT,
  kind       TEXT NOT NULL,
  recipient  TEXT,
  verb       TEXT,
  status     TEXT,
  details    TEXT,
  note_start INTEGER NOT NULL,
  resolves   TEXT
) STRICT;
CREATE INDEX posts_by_thread ON posts (thread_id);
CREATE INDEX posts_by_expiry ON posts (coalesce(expires_at, 'Z'));
CREATE INDEX posts_by_recipient ON posts (recipient, kind, expires_at) WHERE recipient IS NOT NULL;

CREATE TABLE resolutions (
  id TEXT PRIMARY KEY, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  post_id TEXT NOT NULL
) STRICT;
CREATE INDEX resolutions_by_post ON resolutions (post_id);

CREATE TABLE retired_asks (
  id TEXT PRIMARY KEY, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  ask_id   TEXT NOT NULL,
  agent    TEXT NOT NULL,
  reply_id TEXT
) STRICT;
CREATE INDEX retired_asks_by_ask ON retired_asks (ask_id, agent);

-- Per agent, in arrival order: where it joined, up to where its mail is settled, and its read mark.
CREATE TABLE mailboxes (
  agent       TEXT PRIMARY KEY,
  joined_seq  INTEGER NOT NULL,
  settled_seq INTEGER NOT NULL,
  read_seq    INTEGER
) STRICT, WITHOUT ROWID;

-- Mail delivered out of order, above the agent's settled_seq.
CREATE TABLE deliveries (
  agent TEXT NOT NULL,
  seq   INTEGER NOT NULL,
  PRIMARY KEY (agent, seq)
) STRICT, WITHOUT ROWID;
`;
