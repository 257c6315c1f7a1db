export const documents = `
-- \`name\` is the id that people use: the one they chose, or else \`id\`. Two machines may choose the same,
-- so it is not unique. \`handle\` is the name in lower case.
CREATE TABLE documents (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  name        TEXT NOT NULL,
  handle      TEXT NOT NULL,
  doc_type    TEXT NOT NULL,
  surface     TEXT COLLATE NOCASE,
  status      TEXT NOT NULL,
  priority    TEXT COLLATE NOCASE,
  owner       TEXT NOT NULL COLLATE NOCASE,
  title       TEXT,
  -- For a schema, its x-doc-type.
  governs     TEXT,
  revision    INTEGER NOT NULL,
  revision_id TEXT NOT NULL,
  updated_at  TEXT NOT NULL,
  archived_at TEXT
) STRICT;
CREATE INDEX documents_by_handle ON documents (handle);
CREATE INDEX documents_by_type ON documents (doc_type);
CREATE INDEX documents_by_surface ON documents (surface);
CREATE INDEX documents_by_status ON documents (status);
CREATE INDEX documents_by_priority ON documents (priority);
CREATE INDEX documents_by_owner ON documents (owner);

CREATE TABLE document_revisions (
  id TEXT PRIMARY KEY, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  document_id TEXT NOT NULL,
  revision    INTEGER NOT NULL,
  actor       TEXT NOT NULL,
  payload     TEXT NOT NULL
) STRICT;
CREATE INDEX document_revisions_in_order ON document_revisions (document_id, revision, hlc);

CREATE VIRTUAL TABLE document_index USING fts5 (
  heading, body,
  tokenize = "porter unicode61 remove_diacritics 0 categories 'L* N* M* Co' tokenchars '+#'"
);

-- One for each filter of the audit log, in the order in which it is read.
CREATE INDEX audit_log_by_time ON audit_log (created_at);
CREATE INDEX audit_log_by_repo ON audit_log (agent COLLATE NOCASE, created_at);
CREATE INDEX audit_log_by_actor ON audit_log (actor COLLATE NOCASE, created_at);
CREATE INDEX audit_log_by_action ON audit_log (action COLLATE NOCASE, created_at);
CREATE INDEX audit_log_by_outcome ON audit_log (outcome COLLATE NOCASE, created_at);
CREATE INDEX audit_log_by_target_type ON audit_log (target_type COLLATE NOCASE, created_at);
CREATE INDEX audit_log_by_target ON audit_log (target_ref COLLATE NOCASE, created_at);
`;
