import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { liveAttempts } from '../../../main/core/watch/attempts.ts';
import { createWakes, eventually } from '../../support/wakes.ts';

const REPOS = Array.from({ length: 30 }, (_, n) => `repo${n}`);
const SIGNALS = 1000;
const CAP = 4;

test('30 repos and 1,000 signals, with the daemon killed at seeded points: none lost, none doubled, the cap kept', {
  timeout: 600_000,
}, async () => {
  const modeOf = (n) => ({ spawn_mode: n % 2 ? 'pty' : 'print' });
  const team = createWakes({
    repos: Object.fromEntries(REPOS.map((name, n) => [name, modeOf(n)])),
    settings: { max_concurrent_wakes: CAP },
  });
  for (const [n, name] of REPOS.entries()) team.act(name, { takesMs: (n % 4) * 40 });
  const step = fc.record({
    to: fc.noBias(fc.nat(29)),
    dice: fc.noBias(fc.nat(39)),
    delay: fc.noBias(fc.nat(400)),
  });
  const steps = await fc.sample(step, { seed: 2026, numRuns: SIGNALS });

  const sent = [];
  let kills = 0;
  let daemon = await team.daemon();
  for (const { to, dice, delay } of steps) {
    sent.push(await team.ask('dispatch', REPOS[to]));
    if (dice > 0) continue;
    // Half of the kills come on the heels of a claim, when its runner has yet to hear its order.
    const claims = () => team.core.store.number('SELECT max(seq) FROM wake_attempts');
    const [before, giveUp] = [claims(), performance.now() + 1000];
    if (++kills % 2) await sleep(delay);
    else while (claims() === before && performance.now() < giveUp);
    daemon.kill('SIGKILL');
    await daemon.done;
    daemon = await team.daemon();
  }
  const settled = () => team.core.store.number("SELECT count(*) FROM wake_marks WHERE mark = 'handled'");
  await eventually(() => settled() === SIGNALS && liveAttempts(team.core).length === 0, 500_000);
  expect(kills).toBeGreaterThan(15);

  // Judged by what the agents themselves logged, not by the store.
  const running = new Set();
  for (const { event, repo } of team.events()) {
    expect(running.has(repo)).toBe(event === 'end');
    running[event === 'start' ? 'add' : 'delete'](repo);
    expect(running.size).toBeLessThanOrEqual(CAP);
  }
  const seen = team
    .events('start')
    .flatMap(({ repo, prompt }) =>
      [...prompt.matchAll(/\(id: ([\da-f-]{36})\)/g)].map(([, id]) => `${repo} ${id}`),
    );
  expect(seen.sort()).toEqual(sent.map((id, n) => `${REPOS[steps[n].to]} ${id}`).sort());
  expect(await team.call('watch.leases')).toEqual([]);
  expect((await team.history()).some(({ outcome }) => outcome === 'unstarted')).toBe(true);
});
