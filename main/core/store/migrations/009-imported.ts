export const imported = `
-- What an import last saw of a row or a file elsewhere, never its text. It outlasts the row that it became,
-- so that another import neither brings back what was removed here nor undoes what was changed.
CREATE TABLE imported (
  source TEXT NOT NULL,
  key    TEXT NOT NULL,
  seen   TEXT NOT NULL,
  PRIMARY KEY (source, key)
) STRICT, WITHOUT ROWID;
`;
