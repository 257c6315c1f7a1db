import { operation, operations } from '../operation/define.ts';
import { nothing } from '../operation/fields.ts';
import { glance } from './glance.ts';
import { now } from './now.ts';
import { roster } from './roster.ts';
import * as schemas from './schemas.ts';
import { surface } from './surface.ts';

export const overviewOperations = operations({
  'overview.surface': operation('anyone', schemas.surface, surface),
  'overview.now': operation('anyone', nothing, now),
  'overview.roster': operation('anyone', nothing, roster),
  'overview.glance': operation('anyone', nothing, glance),
});
