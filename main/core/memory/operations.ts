import { backfill, meaningStatus } from '../meaning/backfill.ts';
import { operation, operations } from '../operation/define.ts';
import { nothing } from '../operation/fields.ts';
import { whatami, whoami } from './banner.ts';
import { browse, domains, view } from './browse.ts';
import { chain } from './chain.ts';
import { boost, forget, restore, retag } from './curate.ts';
import { consult, recall, similar } from './recall.ts';
import { reflect } from './reflect.ts';
import * as schemas from './schemas.ts';
import { stats } from './stats.ts';

export const memoryOperations = operations({
  'memory.reflect': operation('anyone', schemas.reflect, reflect),
  'memory.recall': operation('anyone', schemas.recall, recall),
  'memory.consult': operation('anyone', schemas.consult, consult),
  'memory.similar': operation('anyone', schemas.similar, similar),
  'memory.backfill': operation('anyone', nothing, backfill),
  'memory.model': operation('anyone', nothing, meaningStatus),
  'memory.boost': operation('anyone', schemas.byId, boost),
  'memory.retag': operation('anyone', schemas.retag, retag),
  'memory.forget': operation('anyone', schemas.forget, forget),
  'memory.restore': operation('anyone', schemas.byId, restore),
  'memory.chain': operation('anyone', schemas.byId, chain),
  'memory.whoami': operation('anyone', schemas.banner, whoami),
  'memory.whatami': operation('anyone', schemas.banner, whatami),
  'memory.stats': operation('anyone', schemas.stats, stats),
  'memory.browse': operation('anyone', schemas.browse, browse),
  'memory.view': operation('anyone', schemas.byId, view),
  'memory.domains': operation('anyone', nothing, domains),
});
