// Vectors are derived, and each machine computes its own. `id` only grows, so a reader can follow it.
export const meaning = `
CREATE TABLE embeddings (
  id      INTEGER PRIMARY KEY AUTOINCREMENT,
  seq     INTEGER NOT NULL UNIQUE REFERENCES reflections ON DELETE CASCADE,
  model   TEXT NOT NULL,
  vectors BLOB NOT NULL
) STRICT;

CREATE TABLE embedding_model (
  name TEXT NOT NULL
) STRICT;

CREATE TABLE unembedded (
  seq INTEGER PRIMARY KEY REFERENCES reflections ON DELETE CASCADE
) STRICT;
INSERT INTO unembedded SELECT seq FROM reflections;
CREATE TRIGGER reflections_await_vectors AFTER INSERT ON reflections BEGIN
  INSERT OR IGNORE INTO unembedded VALUES (new.seq);
END;

CREATE INDEX reflections_archived ON reflections (archived_at) WHERE archived_at IS NOT NULL;
`;
