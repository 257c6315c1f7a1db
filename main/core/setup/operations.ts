import { operation, operations } from '../operation/define.ts';
import { nothing } from '../operation/fields.ts';
import { commandState, installCli } from './command.ts';
import { about } from './connection.ts';
import { doctor } from './doctor.ts';
import { init } from './init.ts';
import { original } from './original.ts';
import * as schemas from './schemas.ts';

export const setupOperations = operations({
  'setup.init': operation('anyone', schemas.init, init),
  'setup.doctor': operation('anyone', nothing, doctor),
  'setup.original': operation('anyone', nothing, original),
  'setup.about': operation('anyone', nothing, about),
  'setup.command': operation('anyone', nothing, ({ config }) => commandState(config)),
  'setup.installCli': operation('operator', schemas.installCli, installCli),
});
