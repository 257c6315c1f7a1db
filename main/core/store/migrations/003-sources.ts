export const sources = `
-- The local work source. A number is only a label: two machines may give the same one before they meet.
CREATE TABLE issues (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  repo       TEXT NOT NULL COLLATE NOCASE,
  number     INTEGER NOT NULL,
  title      TEXT NOT NULL,
  state      TEXT NOT NULL,
  labels     TEXT NOT NULL,
  assignees  TEXT NOT NULL,
  parent_id  TEXT,
  updated_at TEXT NOT NULL,
  closed_at  TEXT,
  outline    TEXT NOT NULL,
  body       TEXT NOT NULL
) STRICT;
CREATE INDEX issues_by_number ON issues (repo, number);
CREATE INDEX issues_by_parent ON issues (parent_id) WHERE parent_id IS NOT NULL;

CREATE TABLE issue_comments (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  issue_id TEXT NOT NULL,
  author   TEXT NOT NULL,
  body     TEXT NOT NULL
) STRICT;
CREATE INDEX issue_comments_by_issue ON issue_comments (issue_id, hlc);
`;
