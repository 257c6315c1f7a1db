// `link_state` has one row. A mark is a message by which a node knows a stream again, and `run` names its writer.
// `origin.inode` is of the file that the origin belongs to.
export const link = `
ALTER TABLE origin ADD COLUMN inode TEXT;

CREATE TABLE link_state (
  pid              INTEGER,
  server           TEXT,
  since            TEXT,
  replicating      INTEGER NOT NULL DEFAULT 0,
  last_error       TEXT,
  last_error_at    TEXT,
  notice           TEXT,
  notice_at        TEXT,
  last_sent_at     TEXT,
  last_received_at TEXT,
  node             TEXT,
  key_id           TEXT,
  reader           TEXT,
  run              TEXT,
  next_run         TEXT,
  mark_seq         INTEGER NOT NULL DEFAULT 0,
  refilling        INTEGER NOT NULL DEFAULT 0,
  rows_seq         INTEGER NOT NULL DEFAULT 0,
  rows_pending     INTEGER NOT NULL DEFAULT 0,
  samples_seq      INTEGER NOT NULL DEFAULT 0,
  samples_pending  INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO link_state DEFAULT VALUES;

CREATE TABLE link_refusals (
  kind     TEXT NOT NULL,
  node     TEXT NOT NULL,
  lane     TEXT NOT NULL,
  count    INTEGER NOT NULL,
  last_seq INTEGER NOT NULL,
  last_at  TEXT NOT NULL,
  detail   TEXT,
  PRIMARY KEY (kind, node, lane)
) STRICT, WITHOUT ROWID;
`;
