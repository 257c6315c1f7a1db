export const hosts = `
-- The last announcement of each other node of the cluster. Its times are on this machine's clock.
CREATE TABLE peers (
  node            TEXT PRIMARY KEY,
  state           TEXT NOT NULL,
  heard_at        TEXT NOT NULL,
  clock_offset_ms INTEGER NOT NULL,
  announcement    TEXT NOT NULL
) STRICT, WITHOUT ROWID;
`;
