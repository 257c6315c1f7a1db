import path from 'node:path';
import { openCore } from '../../main/core/api/open.ts';
import { loadConfig } from '../../main/core/platform/config.ts';
import { agentBias } from '../../main/core/uncertainty/bias.ts';
import { PROJECT_ROOT } from '../support/environment.ts';
import { fillPredictions } from '../support/predictions.ts';
import { REPOS } from './large-store.ts';
import { emptyNode, interleave, median, result, timeNode } from './measure.ts';
import { slowestOpenings } from './window.ts';

const PREDICTIONS = 100_000;
const MODELS = ['claude-opus-4-7', 'claude-sonnet-4-6', 'claude-haiku-4-5'];

/** A year of them, of which one in ten is never witnessed. */
const rowOf = (n) => ({
  repo: REPOS[n % REPOS.length],
  model: MODELS[(n % 7) % MODELS.length],
  confidence: (n % 101) / 100,
  correctness: n % 10 === 3 ? undefined : n % 97 < 0.8 * (n % 101),
  daysAgo: 365 * (1 - n / PREDICTIONS),
});

export async function calibrationSpeed({ tmp, env }) {
  const core = openCore(loadConfig(env, null));
  fillPredictions(core, PREDICTIONS, rowOf);
  const legion =
    (expect, ...args) =>
    () =>
      timeNode([path.join(PROJECT_ROOT, 'cli/bin/legion.cjs'), 'uncertainty', ...args], { env, expect });
  const roll = legion('calibrated 90000', 'roll')();
  const times = await interleave(
    {
      node: emptyNode({ tmp, env }),
      table: legion('0.9-1.0', 'calibration'),
      list: legion('Case', 'list', '--bucket', '9', '--repo', REPOS[0]),
      briefing() {
        const began = performance.now();
        agentBias(core, REPOS[0]);
        return performance.now() - began;
      },
    },
    15,
  );
  const N = median(times.node);
  core.store.close();
  const { view } = await slowestOpenings(env, { view: '#/calibration' }, 'Claimed confidence');
  return [
    result('`uncertainty calibration` on 100,000 predictions, cold', median(times.table), {
      base: N,
      budget: 6,
    }),
    result("`uncertainty list` of one repo's bucket, cold", median(times.list), { base: N, budget: 4 }),
    result("The briefing's test of one agent, warm", median(times.briefing), { base: N, budget: 0.1 }),
    result('The first `uncertainty roll` of them all', roll, { base: N }),
    result('Calibration view draws them, slowest', view, { base: N, budget: 20 }),
  ];
}
