export const leases = `
-- Which machine has each agent, as the cluster's server last said. Its times are on this machine's clock.
CREATE TABLE wake_holders (
  agent        TEXT PRIMARY KEY,
  node         TEXT NOT NULL,
  host         TEXT NOT NULL,
  purpose      TEXT NOT NULL,
  acquired_at  TEXT NOT NULL,
  heartbeat_at TEXT NOT NULL,
  expires_at   TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Where it ran. Null for a wake with sync off.
ALTER TABLE wake_attempts ADD COLUMN host TEXT;
`;
