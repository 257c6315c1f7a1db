import { openCore } from '../../main/core/api/open.ts';
import { loadConfig } from '../../main/core/platform/config.ts';
import { fillLog } from '../support/audit.ts';
import { launchWindow } from '../support/launch.ts';
import { REPOS } from './large-store.ts';
import { interleave, result } from './measure.ts';
import { painted } from './window.ts';

const ROWS = 100_000;
const LAUNCHES = 5;
const ACTIONS = ['create-issue', 'start-work', 'verify', 'comment', 'close-issue'];

const rowOf = (n) => ({
  actor: { kind: 'agent', name: REPOS[n % REPOS.length] },
  agent: REPOS[n % REPOS.length],
  action: ACTIONS[n % ACTIONS.length],
  outcome: n % 10 === 0 ? 'rejected' : 'success',
  details: { reason: `Logged change ${n}.` },
});

/** From going to the Audit view to the pixels of its newest row, each time in a window that has never shown it. */
export async function auditSpeed({ env }, N) {
  const core = openCore(loadConfig(env, null));
  fillLog(core, ROWS, rowOf);
  core.store.close();
  const opening = (hash) => async () => {
    const { page, close } = await launchWindow(env, { hash: '#/documents' });
    try {
      await painted(page, 'No documents yet');
      const shown = painted(page, `Logged change ${ROWS}.`);
      const began = Date.now();
      await page.evaluate((to) => location.assign(to), hash);
      return (await shown) - began;
    } finally {
      await close();
    }
  };
  const { whole, filtered } = await interleave(
    { whole: opening('#/audit'), filtered: opening('#/audit?outcome=override,rejected') },
    LAUNCHES,
    0,
  );
  return [
    result('Audit view opens on 100,000 rows, slowest', Math.max(...whole), { base: N, budget: 10 }),
    result('The same, filtered to 10,000 refusals', Math.max(...filtered), { base: N, budget: 10 }),
  ];
}
