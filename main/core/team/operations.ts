import { operation, operations } from '../operation/define.ts';
import { nothing } from '../operation/fields.ts';
import { pendingReplies } from './asks.ts';
import { archiveSeen, bullpen, markRead, unread } from './bullpen.ts';
import { checkpoint, listCheckpoints, showCheckpoint } from './checkpoints.ts';
import { feed } from './feed.ts';
import { inbox } from './mail.ts';
import { resolve } from './resolve.ts';
import * as schemas from './schemas.ts';
import { message, post, signal } from './send.ts';
import { needs } from './status.ts';
import { chat, thread, threads } from './threads.ts';
import { loadVerbs } from './verbs.ts';

export const teamOperations = operations({
  'team.post': operation('anyone', schemas.post, post),
  'team.signal': operation('anyone', schemas.signal, signal),
  'team.message': operation('operator', schemas.message, message),
  'team.bullpen': operation('anyone', schemas.bullpen, bullpen),
  'team.feed': operation('anyone', schemas.feed, feed),
  'team.unread': operation('anyone', schemas.ofMember, unread),
  'team.markRead': operation('anyone', schemas.ofMember, markRead),
  'team.archive': operation('anyone', nothing, archiveSeen),
  'team.resolve': operation('anyone', schemas.resolve, resolve),
  'team.pending': operation('anyone', schemas.pending, pendingReplies),
  'team.inbox': operation('anyone', schemas.ofMember, inbox),
  'team.needs': operation('anyone', schemas.ofMember, needs),
  'team.threads': operation('anyone', schemas.threads, threads),
  'team.thread': operation('anyone', schemas.thread, thread),
  'team.chat': operation('anyone', schemas.chat, chat),
  'team.verbs': operation('anyone', nothing, loadVerbs),
  'checkpoint.save': operation('anyone', schemas.checkpoint, checkpoint),
  'checkpoint.show': operation('anyone', schemas.ofRepo, showCheckpoint),
  'checkpoint.list': operation('anyone', nothing, listCheckpoints),
});
