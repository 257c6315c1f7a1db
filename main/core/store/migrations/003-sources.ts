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

-- The rest is this machine's own knowledge of GitHub, and never travels. A slug is owner/repo in lower case.
CREATE TABLE mirrored_issues (
  slug       TEXT NOT NULL,
  number     INTEGER NOT NULL,
  closes     TEXT, -- Null for an issue. For a pull request, the numbers that it says it closes.
  title      TEXT NOT NULL,
  state      TEXT NOT NULL,
  url        TEXT NOT NULL,
  labels     TEXT NOT NULL,
  assignees  TEXT NOT NULL,
  created_at TEXT NOT NULL,
  updated_at TEXT NOT NULL,
  closed_at  TEXT,
  seen_at    TEXT NOT NULL, -- By our clock. It orders two versions that GitHub dates to the same second.
  outline    TEXT NOT NULL,
  body       TEXT NOT NULL,
  PRIMARY KEY (slug, number)
) STRICT;
CREATE INDEX mirrored_pulls ON mirrored_issues (slug, number) WHERE closes IS NOT NULL;

-- What a page of a list held, so that it can be asked for conditionally.
CREATE TABLE mirrored_pages (
  url     TEXT PRIMARY KEY,
  slug    TEXT NOT NULL,
  etag    TEXT NOT NULL,
  next    TEXT,
  numbers TEXT NOT NULL,
  newest  TEXT,
  oldest  TEXT,
  read_at TEXT NOT NULL
) STRICT;

CREATE TABLE source_states (
  slug         TEXT PRIMARY KEY,
  refreshed_at TEXT,
  caught_up_to TEXT, -- By GitHub's clock. Every change up to it is mirrored.
  swept_at     TEXT,
  error        TEXT
) STRICT;

-- A rate limit that was met, which every process with that token honours.
CREATE TABLE source_pauses (
  account TEXT PRIMARY KEY,
  until   TEXT NOT NULL,
  wait_ms INTEGER NOT NULL
) STRICT;

-- A comment whose change has not finished. GitHub may have it from since onwards, at position or later.
CREATE TABLE unfinished_comments (
  issue    TEXT NOT NULL,
  purpose  TEXT NOT NULL,
  body     TEXT NOT NULL,
  since    TEXT NOT NULL,
  position INTEGER NOT NULL,
  tried_at TEXT NOT NULL,
  PRIMARY KEY (issue, purpose, body)
) STRICT;
`;
