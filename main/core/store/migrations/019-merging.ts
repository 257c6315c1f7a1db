export const merging = `
-- The last change that the cluster's server has. Null while this store has never synced.
ALTER TABLE origin ADD COLUMN sent_seq INTEGER;
-- A change that came from another machine, and is not sent on.
ALTER TABLE changes ADD COLUMN received INTEGER NOT NULL DEFAULT 0;
`;
