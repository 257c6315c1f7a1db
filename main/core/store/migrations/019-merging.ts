export const merging = `
-- The last change that the cluster's server has. Null while this store has never synced.
ALTER TABLE origin ADD COLUMN sent_seq INTEGER;
`;
