import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../../main/core/agents/watch-limits.ts';
import { DAY, MINUTE, stamp } from '../../../main/core/platform/clock.ts';
import { decide } from '../../../main/core/watch/decide.ts';
import { forAll } from '../../support/property.ts';

const now = new Date('2026-03-10T12:00:00Z');
const ago = (ms) => stamp(now, -ms);
const DEFAULTS = Object.fromEntries(Object.entries(LIMITS).map(([key, { fallback }]) => [key, fallback]));

const signal = (fields = {}) => ({
  ...{ id: 's1', seq: 1, kind: 'ask', from: 'web', recipient: 'api', verb: 'question', note: '' },
  ...{ created_at: ago(1000), depth: 0, urgent: false, mark: null, failures: 0, ...fields },
});
const agent = (fields = {}) => ({
  ...{ agent: 'api', home: 'api', unfit: null, requested: false, carrying: null, lastWakeAt: null },
  ...{ sessions: [], signals: [signal()], leased: [], ...fields },
});
const world = ({ limits, ...fields } = {}, ...agents) => ({
  ...{
    now,
    limits: { ...DEFAULTS, ...limits },
    work_hours: null,
    nudge_for_posts: true,
    watchingSince: ago(DAY),
  },
  ...{
    pause: null,
    quota: null,
    limitedUntil: null,
    cost: null,
    pressure: null,
    inFlight: 0,
    lastWakeAt: null,
    agents,
    ...fields,
  },
});

/** `spawn`, `nudge`, or the code of the hold on the agent's first signal. */
function outcome(host, facts) {
  const [{ step, waiting }] = decide(world(host, agent(facts)));
  return step.do === 'wait' ? (waiting[0]?.hold ?? step.hold)?.code : step.do;
}

const only = (fields) => ({ signals: [signal(fields)] });
const justWoken = { lastWakeAt: ago(MINUTE) };
const PAUSED = { pause: { by: 'operator' } };
const OVER_BUDGET = { limits: { daily_cost_limit: 5 }, cost: { spent: 5, resets_at: null } };
const SPENT = { quota: { window: '5-hour', percent: 99, resets_at: null } };

test.each([
  ['an ask wakes a sleeper', {}, {}, 'spawn'],
  ['nothing waiting wakes nobody', {}, { signals: [] }, undefined],
  ['in manual mode', {}, { manual: true }, 'manual'],
  ['in manual mode, which the operator hears of first', PAUSED, { manual: true }, 'manual'],
  ["in manual mode, on the operator's request", {}, { manual: true, requested: true }, 'spawn'],
  ['without a daemon', { watchingSince: null }, {}, 'no-daemon'],
  ['while paused', PAUSED, {}, 'paused'],
  ['with the quota spent', SPENT, {}, 'quota'],
  ['at the daily cost limit', OVER_BUDGET, {}, 'cost'],
  ['a cent below it', { ...OVER_BUDGET, cost: { spent: 4.99 } }, {}, 'spawn'],
  ["at it, on the operator's request", OVER_BUDGET, { requested: true }, 'spawn'],
  ['before a usage limit resets', { limitedUntil: ago(-1000) }, {}, 'limited'],
  ['after it', { limitedUntil: ago(0) }, {}, 'spawn'],
  ['at the pressure threshold', { pressure: 80 }, {}, 'pressure'],
  ['below it', { pressure: 79.9 }, {}, 'spawn'],
  ['at the cap', { inFlight: 4 }, {}, 'cap'],
  ['with no cap', { inFlight: 400, limits: { max_concurrent_wakes: 0 } }, {}, 'spawn'],
  ['within the stagger', { lastWakeAt: ago(14_999) }, {}, 'stagger'],
  ['after it', { lastWakeAt: ago(15_000) }, {}, 'spawn'],
  ['with the clock set back', { lastWakeAt: ago(-DAY) }, { lastWakeAt: ago(-DAY) }, 'spawn'],
  ['within the cooldown', {}, justWoken, 'cooldown'],
  ['an answer within it', {}, { ...justWoken, ...only({ urgent: true }) }, 'spawn'],
  [
    'its retry within it',
    {},
    { ...justWoken, ...only({ urgent: true, mark: 'retry', failures: 1 }) },
    'cooldown',
  ],
  ['in work hours', { work_hours: { start: 9, end: 13 } }, justWoken, 'spawn'],
  ['at their end', { work_hours: { start: 9, end: 12 } }, justWoken, 'cooldown'],
  ['in work hours across midnight', { work_hours: { start: 22, end: 13 } }, justWoken, 'spawn'],
  ['one link short of the chain limit', {}, only({ depth: 7 }), 'spawn'],
  ['at the chain limit', {}, only({ depth: 8, urgent: true }), 'chain'],
  ['with no chain limit', { limits: { max_chain_depth: 0 } }, only({ depth: 80 }), 'spawn'],
  ['a signal from long before the daemon', {}, only({ created_at: ago(2 * DAY + 1) }), 'old'],
  ['its retry', {}, only({ created_at: ago(3 * DAY), mark: 'retry' }), 'spawn'],
  ['a signal that a wake has carried', {}, only({ mark: 'handled' }), 'unanswered'],
  ['a signal that was given up', {}, only({ mark: 'given-up' }), 'given-up'],
  ["a signal under another's lease", {}, { leased: ['s1'] }, 'leased'],
  ['an agent that is awake', {}, { carrying: [] }, 'awake'],
  ['an agent that is not watched', {}, { home: null }, 'unwatched'],
  ['an agent that cannot start', {}, { unfit: 'No folder' }, 'unfit'],
  [
    "the operator's request, past every hold that can be lifted",
    { ...PAUSED, ...SPENT, pressure: 99, lastWakeAt: ago(1) },
    { ...justWoken, ...only({ depth: 9, mark: 'given-up' }), requested: true },
    'spawn',
  ],
  ["the operator's request at the cap", { inFlight: 4 }, { requested: true }, 'cap'],
])('%s: %#', (_name, host, facts, expected) => {
  expect(outcome(host, facts)).toBe(expected);
});

describe('in a cluster', () => {
  const peer = (fields) => ({ name: 'b', online: true, hold: null, can_wake: true, ...fields });
  const shared = (fields, facts) => ({
    sharing: { link: 'up', holder: null, peers: [peer()], ahead: [], readySince: null, ...fields },
    ...facts,
  });
  const holder = { host: 'b', purpose: 'wake' };
  const [asked, absent] = [{ requested: true }, { home: null }];
  const idle = (own) => ({
    sessions: [
      { id: 'one', idle: true, last_seen_at: ago(1000), mail: [{ seq: 1, depth: 0, signal: true, own }] },
    ],
  });

  test.each([
    ['nobody is ahead', {}, shared(), 'spawn'],
    ['another has the lease', {}, shared({ holder }), 'elsewhere'],
    ['it has, and this one is in manual mode', {}, shared({ holder }, { manual: true }), 'elsewhere'],
    ['it has, and the operator asks here', {}, shared({ holder }, asked), 'elsewhere'],
    ['it has, and a session is open here', {}, shared({ holder }, idle(false)), 'elsewhere'],
    ['it has, and the session here gets its own answer', {}, shared({ holder }, idle(true)), 'nudge'],
    ['one is ahead', {}, shared({ ahead: ['b'] }), 'preferred'],
    ['it has had its grace', {}, shared({ ahead: ['b'], readySince: ago(10_000) }), 'spawn'],
    ['two are ahead', {}, shared({ ahead: ['b', 'c'], readySince: ago(10_000) }), 'preferred'],
    ['the clock was set back', {}, shared({ ahead: ['b'], readySince: ago(-DAY) }), 'spawn'],
    ['there is no grace', { limits: { peer_grace_secs: 0 } }, shared({ ahead: ['b'] }), 'spawn'],
    ['one is ahead, and the operator asks here', {}, shared({ ahead: ['b'] }, asked), 'spawn'],
    ['one is ahead, and this one is paused', PAUSED, shared({ ahead: ['b'] }), 'paused'],
    ['this one is catching up', {}, shared({ link: 'behind', peers: [] }), 'behind'],
    ['it is cut off', {}, shared({ link: 'down' }), 'offline'],
    ['it is cut off, and the operator asks', {}, shared({ link: 'down' }, asked), 'offline'],
    ['it is cut off, and no other has the agent', {}, shared({ link: 'down', peers: [] }), 'spawn'],
    ['it is cut off, with a session open', {}, shared({ link: 'down' }, idle(false)), 'nudge'],
    ['only another has the agent', {}, shared({}, absent), 'remote'],
    [
      'that one is paused',
      {},
      shared({ peers: [peer({ hold: 'Paused', can_wake: false })] }, absent),
      'stranded',
    ],
    [
      'that one is silent',
      {},
      shared({ peers: [peer({ online: false, can_wake: false })] }, absent),
      'stranded',
    ],
    ['this one cannot reach it', {}, shared({ link: 'down' }, absent), 'offline'],
    ['this one has no daemon to tell it', { watchingSince: null }, shared({}, absent), 'no-daemon'],
    ['nobody has the agent', {}, shared({ peers: [] }, absent), 'unwatched'],
  ])('when %s', (_name, host, facts, expected) => {
    expect(outcome(host, facts)).toBe(expected);
  });
});

test('a hold that lapses says when', () => {
  expect(decide(world({}, agent(justWoken)))[0].step.hold.until).toBe(ago(-4 * MINUTE));
});

test('the last free place goes to whoever has waited longest', () => {
  const waited = (name, ms) => agent({ agent: name, ...only({ created_at: ago(ms) }) });
  const verdicts = decide(world({ inFlight: 3 }, waited('api', 1000), waited('web', 9000)));
  expect(verdicts.map(({ agent, step }) => [agent, step.hold?.code ?? step.do])).toEqual([
    ['web', 'spawn'],
    ['api', 'cap'],
  ]);
});

test('a wake carries no more than its prompt shows, and is one link deeper than its deepest signal', () => {
  const signals = Array.from({ length: 12 }, (_, n) => signal({ id: `s${n}`, depth: n % 3 }));
  const [{ step }] = decide(world({}, agent({ signals })));
  expect(step).toMatchObject({ signals: signals.slice(0, 10), depth: 3 });
});

describe('with a session open', () => {
  const ask = { seq: 1, depth: 0, signal: true, own: false };
  const news = { ...ask, signal: false };
  const session = (fields) => ({
    id: 'one',
    idle: true,
    last_seen_at: ago(1000),
    mail: [ask],
    nudge: null,
    ...fields,
  });
  const nudged = (tries, ms) => ({ nudge: { mail_seq: 1, tries, sent_at: ago(ms) } });
  const rested = { last_seen_at: ago(MINUTE) };

  test.each([
    ['an idle one is nudged', {}, [session()], 'nudge'],
    ['not while paused', PAUSED, [session()], 'paused'],
    ['whatever the cap and the pressure', { inFlight: 4, pressure: 99 }, [session()], 'nudge'],
    ['a working one is left to its hooks', {}, [session({ idle: false })], 'awake'],
    [
      'unless it has long been silent',
      {},
      [session({ idle: false, last_seen_at: ago(6 * MINUTE) })],
      'nudge',
    ],
    ['a working sibling gets the mail', {}, [session(), session({ id: 'two', idle: false })], 'awake'],
    [
      'but not a reply to the idle one',
      {},
      [session({ mail: [{ ...ask, own: true }] }), session({ idle: false })],
      'nudge',
    ],
    ['a nudge is given time', {}, [session(nudged(1, 1000))], 'nudged'],
    ['and then tried once more', {}, [session(nudged(1, 6000))], 'nudge'],
    ['and then given up', {}, [session(nudged(2, 6000))], 'deaf'],
    ['until there is new mail', {}, [session({ ...nudged(2, 6000), mail: [{ ...ask, seq: 2 }] })], 'nudge'],
    ['an ask that only the briefing held waits a little', {}, [session({ mail: [] })], 'live'],
    ['and then gets a reminder', {}, [session({ mail: [], ...rested })], 'nudge'],
    ['but only one', {}, [session({ mail: [], ...rested, ...nudged(0, DAY) })], 'live'],
  ])('%s', (_name, host, sessions, expected) => {
    expect(outcome(host, { sessions })).toBe(expected);
  });

  test.each([
    ['news waits for the session to rest', {}, { mail: [news] }, 'live'],
    ['and then nudges it', {}, { mail: [news], ...rested }, 'nudge'],
    ['once in a cooldown', {}, { mail: [{ ...news, seq: 2 }], ...rested, ...nudged(0, 2 * MINUTE) }, 'live'],
    ['unless that is switched off', { nudge_for_posts: false }, { mail: [news], ...rested }, 'live'],
    ['two open sessions cannot keep nudging each other', {}, { mail: [{ ...ask, depth: 8 }] }, 'live'],
  ])('%s', (_name, host, fields, expected) => {
    expect(outcome(host, { signals: [], sessions: [session(fields)] })).toBe(expected);
  });
});

test('whatever the world, the cap holds, nobody runs twice, and every signal is served or has a reason', () => {
  const time = fc.option(fc.integer({ min: 0, max: 10 * MINUTE }).map(ago));
  const signals = fc.array(
    fc.record({
      depth: fc.nat(9),
      urgent: fc.boolean(),
      mark: fc.constantFrom(null, null, 'retry', 'handled', 'given-up', 'dismissed'),
    }),
    { maxLength: 4 },
  );
  const facts = fc.record({
    signals: signals.map((all) => all.map((one, n) => signal({ ...one, id: `s${n}` }))),
    requested: fc.boolean(),
    carrying: fc.constantFrom(null, null, ['s0']),
    sessions: fc.constantFrom(
      [],
      [],
      [{ id: 'one', idle: true, last_seen_at: ago(0), mail: [], nudge: null }],
    ),
    lastWakeAt: time,
  });
  const host = fc.record({
    inFlight: fc.nat(5),
    lastWakeAt: time,
    pause: fc.constantFrom(null, null, PAUSED.pause),
    limits: fc.record({ stagger_secs: fc.constantFrom(0, 15) }),
  });
  return forAll(host, fc.array(facts, { maxLength: 10 }), (fields, all) => {
    const verdicts = decide(world(fields, ...all.map((one, n) => agent({ ...one, agent: String(n) }))));
    const spawned = verdicts.filter(({ step }) => step.do === 'spawn').map((one) => all[one.agent]);
    expect(spawned.length).toBeLessThanOrEqual(Math.max(0, 4 - fields.inFlight));
    expect(spawned.filter(({ carrying, sessions }) => carrying || sessions.length > 0)).toEqual([]);
    if (fields.pause) expect(spawned.filter(({ requested }) => !requested)).toEqual([]);
    for (const { step, waiting } of verdicts)
      if (step.do === 'wait') expect(waiting.filter(({ hold }) => !hold?.reason)).toEqual([]);
  });
});
