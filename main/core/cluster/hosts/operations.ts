import * as z from 'zod/mini';
import { operation, operations } from '../../operation/define.ts';
import { described, label, nothing } from '../../operation/fields.ts';
import { forgetHost } from './forget.ts';
import { clusterStatus } from './status.ts';

const byHost = z.strictObject({
  host: described(label, 'Its name or node id, as `legion cluster status` shows it'),
});

export const hostOperations = operations({
  'cluster.status': operation('anyone', nothing, clusterStatus),
  'cluster.forget': operation('operator', byHost, forgetHost),
});
