import { operation, operations } from '../operation/define.ts';
import { nothing } from '../operation/fields.ts';
import { knownRepos } from './personas.ts';
import * as schemas from './schemas.ts';
import { readWatchedRepos } from './watch-file.ts';
import { addToWatch, removeFromWatch } from './watch-list.ts';

export const agentOperations = operations({
  'watch.add': operation('anyone', schemas.watchAdd, addToWatch),
  'watch.remove': operation('anyone', schemas.watchRemove, removeFromWatch),
  'watch.list': operation('anyone', nothing, ({ config }) => readWatchedRepos(config)),
  'repos.list': operation('anyone', nothing, knownRepos),
});
