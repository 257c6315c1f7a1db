import { openCore } from '../../main/core/api/open.ts';
import { loadConfig } from '../../main/core/platform/config.ts';
import { fillLog } from '../support/audit.ts';
import { REPOS } from './large-store.ts';
import { result } from './measure.ts';
import { slowestOpenings } from './window.ts';

const ROWS = 100_000;
const ACTIONS = ['create-issue', 'start-work', 'verify', 'comment', 'close-issue'];

const rowOf = (n) => ({
  actor: { kind: 'agent', name: REPOS[n % REPOS.length] },
  agent: REPOS[n % REPOS.length],
  action: ACTIONS[n % ACTIONS.length],
  outcome: n % 10 === 0 ? 'rejected' : 'success',
  details: { reason: `Logged change ${n}.` },
});

export async function auditSpeed({ env }, N) {
  const core = openCore(loadConfig(env, null));
  fillLog(core, ROWS, rowOf);
  core.store.close();
  const views = { whole: '#/audit', filtered: '#/audit?outcome=override,rejected' };
  const { whole, filtered } = await slowestOpenings(env, views, `Logged change ${ROWS}.`);
  return [
    result('Audit view opens on 100,000 rows, slowest', whole, { base: N, budget: 10 }),
    result('The same, filtered to 10,000 refusals', filtered, { base: N, budget: 10 }),
  ];
}
