// Team and Needs you read these on every change, and a year leaves tens of thousands of rows.
export const history = `
CREATE INDEX wake_attempts_by_time ON wake_attempts (created_at);
CREATE INDEX approvals_by_part ON approvals (part);
`;
