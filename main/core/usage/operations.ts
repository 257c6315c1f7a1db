import { operation, operations } from '../operation/define.ts';
import { nothing } from '../operation/fields.ts';
import { autonomyStatus, passGate } from './autonomy.ts';
import { everyHost } from './every-host.ts';
import { hostHistory } from './history.ts';
import { currentHealth, healthHistory, hostUsage } from './host.ts';
import { headroom, pickHost } from './mesh.ts';
import { setMode } from './mode.ts';
import * as schemas from './schemas.ts';

export const usageOperations = operations({
  'usage.host': operation('anyone', nothing, hostUsage),
  'usage.hosts': operation('anyone', nothing, everyHost),
  'usage.history': operation('anyone', schemas.chart, hostHistory),
  'health.current': operation('anyone', schemas.health, currentHealth),
  'health.history': operation('anyone', schemas.history, healthHistory),
  'mesh.headroom': operation('anyone', nothing, headroom),
  'mesh.pick': operation('anyone', schemas.pick, pickHost),
  'autonomy.status': operation('anyone', schemas.status, autonomyStatus),
  'autonomy.mode': operation('anyone', schemas.mode, setMode),
  'autonomy.gate': operation('anyone', schemas.gate, passGate),
});
