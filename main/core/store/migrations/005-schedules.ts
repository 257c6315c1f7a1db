export const schedules = `
CREATE TABLE schedules (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  name         TEXT NOT NULL,
  repo         TEXT NOT NULL COLLATE NOCASE,
  cron         TEXT NOT NULL,
  tz           TEXT NOT NULL,
  active_start TEXT,
  active_end   TEXT,
  enabled      INTEGER NOT NULL,
  updated_at   TEXT NOT NULL,
  -- A run changes these four and leaves hlc alone, so that it never outranks an edit from another machine.
  next_run     TEXT, -- Null while it is disabled.
  last_run     TEXT,
  last_post_id TEXT,
  last_error   TEXT,
  command      TEXT NOT NULL
) STRICT;
CREATE INDEX schedules_due ON schedules (next_run);

-- One row for a repo and an item. That is no constraint, because two machines may each defer the same item.
CREATE TABLE deferrals (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  repo         TEXT NOT NULL COLLATE NOCASE,
  work_item_id TEXT NOT NULL,
  wake_at      TEXT NOT NULL,
  note         TEXT,
  updated_at   TEXT NOT NULL,
  -- Set when it was due and could not be posted.
  retry_at     TEXT,
  last_error   TEXT
) STRICT;
CREATE INDEX deferrals_by_item ON deferrals (work_item_id, repo);
CREATE INDEX deferrals_due ON deferrals (coalesce(retry_at, wake_at));
`;
