import { expect, test } from 'vitest';
import { hostsAhead } from '../../../main/core/watch/decide-host.ts';

const ranked = (hostname, score, stale = false) => ({ hostname, score, stale });
const peer = (name, can_wake = true) => ({ name, can_wake });

test.each([
  ['nobody has a sample', [], [peer('b')], []],
  ['a peer has more headroom', [ranked('b', 80), ranked('a', 20)], [peer('b')], ['b']],
  ['it has less', [ranked('a', 80), ranked('b', 20)], [peer('b')], []],
  ['it has as much', [ranked('b', 50), ranked('a', 50)], [peer('b')], []],
  ['it cannot wake', [ranked('b', 80), ranked('a', 20)], [peer('b', false)], []],
  ['it lacks the agent', [ranked('c', 90), ranked('a', 20)], [peer('b')], []],
  ['its sample is stale', [ranked('a', 20), ranked('b', 80, true)], [peer('b')], []],
  ["this machine's is stale", [ranked('b', 5), ranked('a', 80, true)], [peer('b')], ['b']],
  ['two have more', [ranked('c', 90), ranked('b', 80), ranked('a', 1)], [peer('b'), peer('c')], ['c', 'b']],
])('the hosts ahead of a, when %s', (_name, ranking, peers, expected) => {
  expect(hostsAhead(ranking, 'a', peers)).toEqual(expected);
});
