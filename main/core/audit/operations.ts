import { operation, operations } from '../operation/define.ts';
import { nothing } from '../operation/fields.ts';
import { exportCsv } from './export.ts';
import { facets, list, view } from './list.ts';
import * as schemas from './schemas.ts';
import { verify } from './verify.ts';

export const auditOperations = operations({
  'audit.list': operation('anyone', schemas.list, list),
  'audit.view': operation('anyone', schemas.view, view),
  'audit.facets': operation('anyone', nothing, facets),
  'audit.verify': operation('anyone', schemas.verify, verify),
  'audit.export': operation('anyone', schemas.exported, exportCsv),
});
