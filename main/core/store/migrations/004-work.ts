// A `subject` is an issue's key. Apart from tasks, these rows are only ever added, and the latest counts.
export const work = `
CREATE TABLE gates (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  repo        TEXT NOT NULL COLLATE NOCASE,
  subject     TEXT,
  skill       TEXT NOT NULL,
  branch      TEXT,
  commit_hash TEXT,
  actor       TEXT NOT NULL,
  result      TEXT NOT NULL,
  provenance  TEXT NOT NULL,
  -- What was judged, so that a change to it shows.
  fingerprint TEXT,
  details     TEXT NOT NULL
) STRICT;
CREATE INDEX gates_by_subject ON gates (subject, hlc) WHERE subject IS NOT NULL;

CREATE TABLE approvals (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  kind       TEXT NOT NULL,
  repo       TEXT NOT NULL COLLATE NOCASE,
  subject    TEXT NOT NULL,
  -- Which part of the subject: for an issue, a criterion's key.
  part       TEXT NOT NULL,
  details    TEXT NOT NULL
) STRICT;
CREATE INDEX approvals_by_subject ON approvals (subject, hlc);

CREATE TABLE decisions (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  approval_id TEXT NOT NULL,
  outcome     TEXT NOT NULL,
  reason      TEXT
) STRICT;
CREATE INDEX decisions_by_approval ON decisions (approval_id, hlc);

CREATE TABLE claims (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  repo       TEXT NOT NULL COLLATE NOCASE,
  subject    TEXT NOT NULL,
  agent      TEXT NOT NULL,
  session_id TEXT,
  state      TEXT NOT NULL,
  reason     TEXT
) STRICT;
CREATE INDEX claims_by_subject ON claims (subject, hlc);

-- A close that went through Legion. The source's own time tells it from a later one that did not.
CREATE TABLE closures (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  subject   TEXT NOT NULL,
  closed_at TEXT,
  actor     TEXT NOT NULL,
  how       TEXT NOT NULL,
  reason    TEXT
) STRICT;
CREATE INDEX closures_by_subject ON closures (subject, hlc);

CREATE TABLE tasks (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  from_repo  TEXT NOT NULL COLLATE NOCASE,
  to_repo    TEXT NOT NULL COLLATE NOCASE,
  priority   TEXT NOT NULL,
  status     TEXT NOT NULL,
  after      TEXT NOT NULL,
  updated_at TEXT NOT NULL,
  note       TEXT,
  context    TEXT,
  text       TEXT NOT NULL
) STRICT;
CREATE INDEX tasks_by_recipient ON tasks (to_repo, status);
CREATE INDEX tasks_by_sender ON tasks (from_repo);
`;
