import { operation, operations } from '../operation/define.ts';
import { nothing } from '../operation/fields.ts';
import { configure, showSettings } from './configure.ts';
import { dismissWake, pauseWakes, requestWake, resumeWakes, stopWake } from './controls.ts';
import { restartDaemon, spawnDaemon, stopDaemon } from './daemon.ts';
import { listLeases, releaseLease } from './leases.ts';
import { liveness } from './liveness.ts';
import { endSessionByHand, startSessionByHand } from './presence.ts';
import * as schemas from './schemas.ts';
import { startOnCard } from './start.ts';
import { stuckAsks, wakeHistory, watchStatus } from './status.ts';
import { readTerminal, typeInTerminal } from './terminal.ts';
import { agentsToken } from './token.ts';

export const watchOperations = operations({
  'watch.status': operation('anyone', schemas.status, watchStatus),
  'watch.history': operation('anyone', schemas.history, wakeHistory),
  'watch.stuckAsks': operation('anyone', schemas.ofRepo, stuckAsks),
  'watch.leases': operation('anyone', nothing, listLeases),
  'watch.releaseLease': operation('operator', schemas.releaseLease, releaseLease),
  'watch.sessionStart': operation('anyone', schemas.sessionStart, startSessionByHand),
  'watch.sessionEnd': operation('anyone', schemas.sessionEnd, endSessionByHand),
  'watch.settings': operation('anyone', nothing, showSettings),
  'watch.pause': operation('anyone', nothing, (context) => pauseWakes(context)),
  'watch.pauseForQuit': operation('operator', nothing, (context) => pauseWakes(context, 'quit')),
  'watch.terminal': operation('operator', schemas.terminal, readTerminal),
  'watch.type': operation('operator', schemas.type, typeInTerminal),
  // These check for the operator themselves, so that a refusal is audited under the action's own name.
  'watch.resume': operation('anyone', nothing, resumeWakes),
  'watch.configure': operation('anyone', schemas.configure, configure),
  'watch.wake': operation('anyone', schemas.ofAgent, requestWake),
  'watch.start': operation('anyone', schemas.start, startOnCard),
  'watch.stop': operation('anyone', schemas.ofAgent, stopWake),
  'watch.dismiss': operation('anyone', schemas.ofAgent, dismissWake),

  'daemon.status': operation('anyone', nothing, (context) => liveness(context)),
  'daemon.token': operation('anyone', nothing, ({ config }) => agentsToken(config.paths)),
  'daemon.spawn': operation('anyone', schemas.daemon, (context, input) => spawnDaemon(context, input)),
  'daemon.stop': operation('anyone', nothing, stopDaemon),
  'daemon.restart': operation('anyone', schemas.daemon, restartDaemon),
});
