import { approve, listApprovals, reject } from '../gates/schemas.ts';
import { operation, operations } from '../operation/define.ts';
import { nothing } from '../operation/fields.ts';
import { ofMember } from '../team/schemas.ts';
import { activity } from './activity.ts';
import { glance } from './glance.ts';
import { needsYou } from './needs-you.ts';
import { now } from './now.ts';
import { approveQueued, listQueue, rejectQueued } from './queue.ts';
import { roster } from './roster.ts';
import * as schemas from './schemas.ts';
import { status } from './status.ts';
import { surface } from './surface.ts';

export const overviewOperations = operations({
  'overview.surface': operation('anyone', schemas.surface, surface),
  'overview.status': operation('anyone', ofMember, status),
  'queue.list': operation('anyone', listApprovals, listQueue),
  // What these two lead to checks for the operator.
  'queue.approve': operation('anyone', approve, approveQueued),
  'queue.reject': operation('anyone', reject, rejectQueued),
  'overview.now': operation('anyone', nothing, now),
  'overview.activity': operation('anyone', nothing, activity),
  'overview.roster': operation('anyone', nothing, roster),
  'overview.needsYou': operation('anyone', nothing, needsYou),
  'overview.glance': operation('anyone', nothing, glance),
  // Loaded on use, so that neither a launch nor a command pays for MiniSearch.
  'overview.palette': operation('anyone', schemas.palette, async (context, input) =>
    (await import('./palette/search.ts')).searchPalette(context, input),
  ),
});
