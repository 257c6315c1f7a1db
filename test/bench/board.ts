import { openCore } from '../../main/core/api/open.ts';
import { dispatch } from '../../main/core/api/registry.ts';
import { loadConfig } from '../../main/core/platform/config.ts';
import { CARDS, FIRST_CARD } from './large-board.ts';
import { result } from './measure.ts';
import { slowestOpenings } from './window.ts';

export async function boardSpeed({ env }, N) {
  const core = openCore(loadConfig(env, null));
  const { value } = await dispatch(core, { kind: 'operator' }, 'board.cards', {});
  core.store.close();
  if (value.cards.length !== CARDS) throw new Error(`The board has ${value.cards.length} cards`);
  const { board } = await slowestOpenings(env, { board: '#/board' }, FIRST_CARD);
  return [result('Board opens on 2,000 cards, slowest', board, { base: N, budget: 10 })];
}
