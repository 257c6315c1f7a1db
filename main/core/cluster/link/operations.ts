import { operation, operations } from '../../operation/define.ts';
import { nothing } from '../../operation/fields.ts';
import { clusterKey, disableSync, enableSync, initCluster } from './configure.ts';
import * as schemas from './schemas.ts';

export const linkOperations = operations({
  'cluster.init': operation('operator', schemas.init, initCluster),
  'cluster.key': operation('operator', nothing, clusterKey),
  'cluster.enable': operation('operator', nothing, enableSync),
  'cluster.disable': operation('operator', nothing, disableSync),
});
