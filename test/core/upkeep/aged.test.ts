import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { findSession, marksOf } from '../../../main/core/agents/sessions.ts';
import { DAY } from '../../../main/core/platform/clock.ts';
import { dropAged } from '../../../main/core/upkeep/aged.ts';
import { createTeam } from '../../support/hooks.ts';

test('after 90 days, log lines, session marks and compiled code go, and younger ones stay', async () => {
  const { core, box, call, session, ask, advance } = createTeam();
  const { deliveries, compileCache } = core.config.paths;
  async function useOnce(name) {
    const one = session('api');
    await one.start();
    marksOf(core, one).set('edits', 1);
    const id = await ask('web', 'api', name);
    await call('team.inbox', { repo: 'api' });
    const compiled = box.write(path.join(compileCache, 'v24', name), 'code');
    fs.utimesSync(compiled, core.clock(), core.clock());
    return () => ({
      logged: fs.readFileSync(deliveries, 'utf8').includes(id),
      marked: marksOf(core, one).get('edits') === 1,
      compiled: fs.existsSync(compiled),
      known: findSession(core, one.id) !== undefined,
    });
  }
  const old = await useOnce('old');
  advance(2 * DAY);
  const young = await useOnce('young');
  advance(89 * DAY);

  await dropAged(core);
  expect(old()).toEqual({ logged: false, marked: false, compiled: false, known: true });
  expect(young()).toEqual({ logged: true, marked: true, compiled: true, known: true });
});
