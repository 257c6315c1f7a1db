import { expect, test } from 'vitest';
import { nextMove, timeLeft } from '../../../main/core/cluster/leases/move.ts';
import { firesOffline, teamOffset } from '../../../main/core/cluster/leases/runs.ts';
import { HOUR } from '../../../main/core/platform/clock.ts';

const NOW = 1000;
const want = { name: 'api', purpose: 'wake', ttlMs: 300 };
const lease = (node, leftMs, fields) => ({ ...want, node, host: node, lapsesAt: NOW + leftMs, ...fields });
const write = { do: 'write', claim: expect.objectContaining(want) };
const wait = (until) => ({ do: 'wait', until });

test.each([
  ['a free lease is taken', { want }, write],
  ['or left alone', {}, wait(null)],
  ["another's is waited for", { want, lease: lease('b', 1) }, wait(NOW + 1)],
  ['until it has lapsed', { want, lease: lease('b', 0) }, write],
  ['and is never released', { lease: lease('b', 5), isSent: true }, wait(NOW + 5)],
  ['our own rests for a third of its length', { want, lease: lease('me', 300) }, wait(NOW + 100)],
  ['and is then renewed', { want, lease: lease('me', 200) }, write],
  ["an earlier daemon's is renewed at once", { want, lease: lease('me', 300), isConfirmed: false }, write],
  ['so is one with a new purpose', { want, lease: lease('me', 300, { purpose: 'session' }) }, write],
  ['it is kept until its outcome has gone out', { lease: lease('me', 200) }, wait(NOW + 200)],
  ['or it has lapsed', { lease: lease('me', 0) }, { do: 'release' }],
  ['and is then released', { lease: lease('me', 200), isSent: true }, { do: 'release' }],
])('%s', (_name, standing, expected) => {
  const all = { lease: null, want: null, isConfirmed: true, isSent: false, ...standing };
  expect(nextMove(all, 'me', NOW)).toEqual(expected);
});

test.each([
  ['written since this machine connected', 600_000, -5000, 600_000],
  ['written before', 600_000, 100_000, 500_000],
  ['whose holder may be reconnecting too', 600_000, 9_000_000, 30_000],
  ['that is shorter than that', 2000, 9_000_000, 2000],
])('the time left of a lease %s', (_name, ttlMs, ageMs, expected) => {
  expect(timeLeft(ttlMs, ageMs)).toBe(expected);
});

test.each([
  ['this machine made', 'me', true],
  ['a peer made', 'b', false],
  ['a machine made that has left', 'c', true],
])('offline, a row that %s', (_name, origin, expected) => {
  expect(firesOffline({ id: 'row', origin }, [{ node: 'b' }])).toBe(expected);
});

test.each([
  ['no other clock', [], 0],
  ['one other, which may be the wrong one', [HOUR], 0],
  ['two that are behind', [-HOUR, -HOUR - 5], -HOUR],
  ['three that are ahead', [HOUR, HOUR + 5, HOUR + 9], HOUR],
  ['one wrong clock among the others', [20, HOUR], 0],
  ['as many on each side', [5, HOUR, HOUR], 0],
  ['clocks that differ by seconds', [9000, 9000], 0],
])("the team's time, with %s", (_name, others, expected) => {
  expect(teamOffset(others)).toBe(expected);
});
