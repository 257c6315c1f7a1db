import { operation, operations } from '../operation/define.ts';
import { nothing } from '../operation/fields.ts';
import { documentTypes } from './governing.ts';
import { archive, restore, setStatus } from './lifecycle.ts';
import { browse, history, list, read, view } from './read.ts';
import * as schemas from './schemas.ts';
import { reindex } from './search-index.ts';
import { validate } from './validate.ts';
import { create, revise } from './write.ts';

export const documentOperations = operations({
  'documents.create': operation('anyone', schemas.create, create),
  'documents.revise': operation('anyone', schemas.revise, revise),
  'documents.view': operation('anyone', schemas.view, view),
  'documents.read': operation('anyone', schemas.view, read),
  'documents.history': operation('anyone', schemas.byId, history),
  'documents.list': operation('anyone', schemas.list, list),
  'documents.browse': operation('anyone', schemas.list, browse),
  'documents.types': operation('anyone', nothing, documentTypes),
  'documents.validate': operation('anyone', schemas.validate, validate),
  'documents.archive': operation('anyone', schemas.byId, archive),
  'documents.restore': operation('anyone', schemas.byId, restore),
  // The handler refuses an agent itself, so that the audit row can name the document.
  'documents.setStatus': operation('anyone', schemas.setStatus, setStatus),
  'search.reindex': operation('anyone', nothing, reindex),
});
