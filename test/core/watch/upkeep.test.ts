import fs from 'node:fs';
import { expect, test } from 'vitest';
import { DAY } from '../../../main/core/platform/clock.ts';
import { attemptFiles } from '../../../main/core/watch/attempts.ts';
import { markSignal } from '../../../main/core/watch/signals.ts';
import { prune } from '../../../main/core/watch/upkeep.ts';
import { createTeam } from '../../support/team.ts';

test('pruning takes old screens, and a mark only once its signal has expired', async () => {
  const { core, box, signal, advance } = createTeam();
  markSignal(core, 'api', await signal('web', 'api', 'question'), 'handled');
  const screen = box.write(attemptFiles(core.config.paths, 'one').screen, 'Done.');
  const left = () => [fs.existsSync(screen), core.store.number('SELECT count(*) FROM wake_marks')];

  prune(core, 1);
  expect(left()).toEqual([true, 1]);
  advance(2 * DAY);
  prune(core, 1);
  expect(left()).toEqual([false, 1]);
  advance(6 * DAY);
  prune(core, 1);
  expect(left()).toEqual([false, 0]);
});
