const EDITED = ['reflections', 'documents', 'issues', 'pulls', 'tasks', 'schedules'];

export const merging = `
-- The last change that the cluster's server has. Null while this store has never synced.
ALTER TABLE origin ADD COLUMN sent_seq INTEGER;
-- When it first sent or received a row. It stays set, since other machines keep their copies.
ALTER TABLE origin ADD COLUMN shared_at TEXT;
-- Older samples have been pruned, and are not taken in again.
ALTER TABLE origin ADD COLUMN samples_from TEXT;

-- Which edits each field has been through. Null until the row's first.
${EDITED.map((table) => `ALTER TABLE ${table} ADD COLUMN edits TEXT;`).join('\n')}
ALTER TABLE wake_marks ADD COLUMN hlc INTEGER;

-- Of an approval: the ids of the criterion's rejections that it was given in knowledge of.
ALTER TABLE decisions ADD COLUMN despite TEXT;

-- The local issue that it puts off, so that it follows a change of number.
ALTER TABLE deferrals ADD COLUMN issue_id TEXT;
UPDATE deferrals SET issue_id =
  (SELECT id FROM issues WHERE repo = deferrals.repo AND CAST(number AS TEXT) = work_item_id);

CREATE INDEX deletions_by_key ON deletions (key);
CREATE INDEX checkpoints_in_order ON reflections (repo, coalesce(edits ->> 'born', hlc)) WHERE domain = 'checkpoint';

-- An edit that lost to one made elsewhere without knowledge of it. Origin and clock are the lost edit's.
CREATE TABLE conflicts (
  id TEXT PRIMARY KEY, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  table_name TEXT NOT NULL,
  key        TEXT NOT NULL,
  field      TEXT NOT NULL,
  lost       TEXT NOT NULL
) STRICT;
CREATE INDEX conflicts_by_key ON conflicts (key);

-- Only a store that shares its rows records these. From then on, the two names mean the same.
CREATE TABLE renames (
  id TEXT PRIMARY KEY, origin TEXT NOT NULL, hlc INTEGER NOT NULL, created_at TEXT NOT NULL,
  old_name TEXT NOT NULL,
  new_name TEXT NOT NULL
) STRICT;

-- Identity roots that are archived only because another machine's is later. Each machine works these out.
CREATE TABLE displaced_roots (
  id          TEXT PRIMARY KEY,
  archived_at TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Audit rows that came ahead of the one that they follow, whose hash is \`follows\`.
CREATE TABLE early_audit (
  id      TEXT PRIMARY KEY,
  origin  TEXT NOT NULL,
  follows TEXT NOT NULL,
  fields  TEXT NOT NULL
) STRICT;
CREATE INDEX early_audit_in_order ON early_audit (origin, follows);
`;
