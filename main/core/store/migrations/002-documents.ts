export const documents = `
CREATE INDEX audit_log_by_target ON audit_log (agent, target_type, target_ref);
`;
