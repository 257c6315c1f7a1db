// `npm run bench`: the design's budgets, measured side by side in one run. It exits 1 when one is missed.
//
//   npm run bench -- --size 10000 --only search,hooks

import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { missingClient } from '../support/claude.ts';
import { createEnvironment, PROJECT_ROOT } from '../support/environment.ts';
import { missingWindow } from '../support/launch.ts';
import { missingModel } from '../support/model.ts';
import { missingNats } from '../support/nats-server.ts';
import { auditSpeed } from './audit.ts';
import { boardSpeed } from './board.ts';
import { calibrationSpeed } from './calibration.ts';
import { clusterSpeed } from './cluster.ts';
import { codeSpeed } from './code.ts';
import { coldCommands, warmSearches } from './commands.ts';
import { daemonSpeed, missingProc, withDaemon } from './daemon.ts';
import { hookOverhead } from './hooks.ts';
import { importSpeed } from './import.ts';
import { fillBoard } from './large-board.ts';
import { fillStore } from './large-store.ts';
import { meaningSpeed } from './meaning.ts';
import { emptyNode, median, timeNode } from './measure.ts';
import { usageSpeed } from './usage.ts';
import { windowSpeed } from './window.ts';

const PARTS = {
  search: { run: (box, N, size) => warmSearches(box, N, size, 'keyword') },
  hooks: { run: hookOverhead, missing: missingClient },
  import: { run: importSpeed },
  usage: { run: usageSpeed },
  daemon: { run: daemonSpeed, missing: missingProc },
  meaning: { run: meaningSpeed, missing: () => missingModel() ?? missingProc() },
  cluster: { run: clusterSpeed, missing: () => missingNats ?? missingProc() },
  code: { run: codeSpeed },
  window: { run: windowSpeed, missing: missingWindow },
  board: { run: boardSpeed, missing: missingWindow },
  calibration: { run: calibrationSpeed, missing: missingWindow },
  audit: { run: auditSpeed, missing: missingWindow },
};

const { values } = parseArgs({
  options: { size: { type: 'string', default: '100000' }, only: { type: 'string' } },
});
const size = Number(values.size);
const box = createEnvironment();
try {
  console.error(`Filling a store with ${size} reflections...`);
  fillStore(box, size);
  await fillBoard(box);
  timeNode([path.join(PROJECT_ROOT, 'cli/bin/legion.cjs'), 'init'], { env: box.env });

  const results = await withDaemon(box, () =>
    coldCommands({ ...box, env: { ...box.env, LEGION_NO_DAEMON: '' } }, size),
  );
  const units = [];
  for (const [name, { run, missing }] of Object.entries(PARTS)) {
    if (values.only && !values.only.split(',').includes(name)) continue;
    console.error(missing?.() ? `Skipping ${name}: ${missing()}.` : `Measuring ${name}...`);
    if (missing?.()) continue;
    // A shared machine's speed drifts by a third within minutes.
    const N = median(Array.from({ length: 21 }, emptyNode(box)));
    units.push(N.toFixed(0));
    results.push(...(await run(box, N, size)));
  }

  console.log(
    `\n${os.availableParallelism()} cores of ${os.cpus()[0].model}, Node ${process.versions.node}, ${size} reflections. N before each part: ${units.join(', ')} ms.\n`,
  );
  console.log('| What | Measured | Ratio | Budget | |\n|---|---|---|---|---|');
  for (const { what, measured, ratio, budget, met } of results) {
    console.log(`| ${what} | ${measured} | ${ratio} | ${budget} | ${met ? budget && 'met' : 'MISSED'} |`);
  }
  process.exitCode = results.every(({ met }) => met) ? 0 : 1;
} finally {
  box.remove();
}
