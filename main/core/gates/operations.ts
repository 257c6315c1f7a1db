import { operation, operations } from '../operation/define.ts';
import { coverage } from './coverage.ts';
import { approve, listApprovals, reject } from './decide.ts';
import * as schemas from './schemas.ts';
import { showCriteria, verify } from './verify.ts';

export const gateOperations = operations({
  'gates.verify': operation('anyone', schemas.verify, verify),
  'gates.criteria': operation('anyone', schemas.ofIssue, showCriteria),
  'gates.coverage': operation('anyone', schemas.coverage, coverage),
  'approvals.list': operation('anyone', schemas.listApprovals, listApprovals),
  // These two check for the operator themselves, so that a refusal is audited under the issue it concerned.
  'approvals.approve': operation('anyone', schemas.approve, approve),
  'approvals.reject': operation('anyone', schemas.reject, reject),
});
