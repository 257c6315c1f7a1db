import { once } from 'node:events';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../../main/core/platform/clock.ts';
import { fireDueSchedules } from '../../../main/core/schedules/fire.ts';
import { tamper } from '../../support/audit.ts';
import { texts } from '../../support/team.ts';
import { API, createWork } from '../../support/work.ts';

/** A team whose clock starts at noon UTC. */
function createScheduled() {
  const team = createWork();
  const { core, call, advance } = team;
  advance(DAY + 12 * HOUR - (Date.now() % DAY));
  const problems = [];
  return {
    ...team,
    problems,
    add: async (input, actor) =>
      (
        await call(
          'schedules.create',
          { name: 'ping', cron: '*/30m', command: 'Ping', repo: 'api', ...input },
          actor,
        )
      ).id,
    list: () => call('schedules.list'),
    /** Lets time pass, and looks twice, as two resident processes would. */
    pass(ms) {
      advance(ms);
      for (const _look of [1, 2]) fireDueSchedules(core, (problem) => problems.push(problem));
    },
    posted: () => core.store.column("SELECT repo || ': ' || text FROM reflections ORDER BY seq"),
  };
}

describe('a run', () => {
  test('posts as its repo when it is due, and until then nothing is written', async () => {
    const { add, pass, posted, list, core } = createScheduled();
    await add({ command: '$(touch pwned) `id`' });
    const writes = () => core.store.number('SELECT total_changes()');
    const before = writes();
    pass(20 * MINUTE);
    expect(writes()).toBe(before);
    pass(10 * MINUTE);
    expect(posted()).toEqual(['api: $(touch pwned) `id`']);
    expect(await list()).toMatchObject([
      { last_run: expect.stringContaining('T12:3'), next_run: expect.stringContaining('T13:0') },
    ]);
  });

  test('that was missed fires once, and not at all outside the window', async () => {
    const { add, pass, posted } = createScheduled();
    await add({ command: 'Any hour' });
    await add({ command: 'Night', 'active-start': '23:00', 'active-end': '07:00' });
    pass(3 * DAY);
    expect(posted()).toEqual(['api: Any hour']);
    pass(13 * HOUR);
    expect(posted().slice(1)).toEqual(['api: Any hour', 'api: Night']);
  });

  test("of a signal to the schedule's own agent comes from Legion, and replaces its unanswered ask", async () => {
    const { add, pass, pending, signal, bullpen, watch } = createScheduled();
    watch({ api: 'agent = "backend"' });
    await add({ command: '@backend request -- Look around' });
    for (const _run of [1, 2, 3]) pass(30 * MINUTE);
    expect(await pending('api')).toMatchObject([
      { repo: 'legion-watch', text: '@backend request -- Look around' },
    ]);

    await signal('api', 'legion-watch', 'answer', { note: 'All quiet' });
    pass(30 * MINUTE);
    expect(await pending('api')).toHaveLength(1);
    expect(texts(await bullpen()).filter((text) => text.includes('Look around'))).toHaveLength(2);
  });

  test.each(['all', 'crew'])(
    'of an ask to @%s does not pile up on those who have not answered',
    async (to) => {
      const { add, pass, pending, signal, watch } = createScheduled();
      watch({ web: 'broadcast_tags = ["crew"]', docs: 'broadcast_tags = ["crew"]' });
      await add({ command: `@${to} question -- Any news?` });
      pass(30 * MINUTE);
      await signal('web', 'api', 'answer');
      pass(30 * MINUTE);
      expect([(await pending('web')).length, (await pending('docs')).length]).toEqual([1, 1]);
    },
  );

  test('that cannot post is reported once, shows why, blocks no other, and recovers', async () => {
    const { add, pass, posted, list, problems, box, core } = createScheduled();
    await add({ name: 'asks', command: '@web request -- Review' });
    await add();
    const manifest = path.join(core.config.paths.verbs, 'own.toml');
    box.write(manifest, '[verbs.request]\nshape = "wake"\nrequired_fields = ["ticket"]');
    pass(30 * MINUTE);
    expect(posted()).toEqual(['api: Ping']);
    expect(problems).toEqual([expect.stringMatching(/"asks".*needs "ticket"/)]);
    expect((await list())[0]).toMatchObject({
      last_run: null,
      last_error: expect.stringContaining('ticket'),
    });

    box.write(manifest, '[verbs]');
    pass(30 * MINUTE);
    expect(posted()).toContain('api: @web request -- Review');
    expect((await list())[0].last_error).toBeNull();
  });

  test('in a zone that this machine lacks is tried again hourly', async () => {
    const { add, pass, problems, core } = createScheduled();
    await add();
    tamper(core, "UPDATE schedules SET tz = 'Moon/Tycho'");
    pass(30 * MINUTE);
    pass(30 * MINUTE);
    expect(problems).toEqual([expect.stringContaining('"Moon/Tycho" is not a time zone')]);
    pass(30 * MINUTE);
    expect(problems).toHaveLength(2);
  });
});

test('with three resident processes, of which two are killed, each run and each deferral fires exactly once', async () => {
  const { add, list, call, box, core, posted } = createScheduled();
  const MINUTES = 60;
  for (const command of ['One', 'Two', 'Three']) await add({ cron: '*/1m', command });
  for (let item = 1; item <= 20; item++)
    await call('work.defer', { repo: 'api', 'work-item': `${item}`, until: '1d' });
  const first = Date.parse((await list()).at(-1).next_run);
  tamper(core, `UPDATE schedules SET next_run = '${new Date(first).toISOString()}'`);
  tamper(
    core,
    `UPDATE deferrals SET wake_at = strftime('%Y-%m-%dT%H:%M:%fZ', ${first / 1000} + seq * 120, 'unixepoch')`,
  );

  const program = [process.execPath, path.join(import.meta.dirname, 'worker.ts')];
  const children = [1, 2, 3].map(() => box.start([String(first), String(MINUTES)], { program }));
  await Promise.all(children.map((child) => child.output.stdout || once(child.stdout, 'data')));
  [7, 23].forEach((minute, index) => {
    const child = children[index];
    child.stdout.on('data', () => child.output.stdout.includes(`\n${minute}\n`) && child.kill('SIGKILL'));
  });
  for (const child of children) child.stdin.write('go\n');
  const ends = await Promise.all(children.map((child) => child.done));
  expect(ends).toMatchObject([{ stderr: '' }, { stderr: '' }, { code: 0, stderr: '' }]);

  const counts = Object.values(Object.groupBy(posted(), (text) => text)).map((same) => same.length);
  expect(counts).toEqual([MINUTES, MINUTES, MINUTES, ...Array(20).fill(1)]);
});

describe('a change', () => {
  test('keeps what is not given, and moves the next run only with the times', async () => {
    const { add, call, advance, list, trail } = createScheduled();
    const id = await add({ 'active-start': '08:00', 'active-end': '18:00' });
    const [{ next_run }] = await list();
    const update = (input) => call('schedules.update', { id: id.slice(0, 13), ...input });
    advance(10 * MINUTE);
    expect(await update({ name: 'pong', command: 'Pong', repo: 'web' })).toMatchObject({
      ...{ name: 'pong', command: 'Pong', repo: 'web', cron: '*/30m', active_end: '18:00', next_run },
    });
    expect((await update({ 'active-end': '12:15' })).next_run).toContain('T08:00');
    expect(await update({ 'clear-window': true, cron: '3:00', tz: 'Asia/Tokyo' })).toMatchObject({
      active_start: null,
      active_end: null,
      next_run: expect.stringContaining('T18:00'),
    });
    await update({ cron: '03:00' });
    expect(trail()).toEqual([
      'operator create-schedule success',
      ...Array(3).fill('operator update-schedule success'),
      'operator update-schedule noop',
    ]);
  });

  test('off and on again fires no backlog, and a deletion ends it', async () => {
    const { add, call, pass, posted, core } = createScheduled();
    const id = await add();
    await call('schedules.disable', { id });
    await call('schedules.update', { id, cron: '*/20m' });
    pass(DAY);
    await call('schedules.enable', { id });
    pass(10 * MINUTE);
    expect(posted()).toEqual([]);
    await call('schedules.enable', { id });
    pass(10 * MINUTE);
    await call('schedules.delete', { id });
    pass(DAY);
    expect(posted()).toEqual(['api: Ping']);
    expect(core.store.column('SELECT key FROM deletions')).toEqual([id]);
  });

  test.each([
    [{}, /Usage: Say what to change/],
    [{ 'clear-window': true, 'active-end': '09:00' }, /Usage: --clear-window cannot/],
    [{ 'active-end': '09:00' }, /needs both ends/],
    [{ command: ' ' }, /nothing to post/],
    [{ command: '@web rfc -- Thoughts?' }, /needs "budget"/],
    [{ command: '@self request -- Wake up' }, /write @api/],
    [{ id: 'ffff', name: 'x' }, /NotFound: No schedule.*legion schedule list/],
  ])('to %j is refused', async (input, why) => {
    const { add, refusal, list } = createScheduled();
    const id = await add();
    const before = await list();
    expect(await refusal('schedules.update', { id, ...input })).toMatch(why);
    expect(await list()).toEqual(before);
  });

  test('warns of a signal that would wake nobody', async () => {
    const { notices, post } = createScheduled();
    await post('web', 'Hello');
    expect(
      await notices('schedules.create', { name: 'n', cron: '9:00', repo: 'api', command: '@wbe wake up' }),
    ).toEqual([
      expect.stringContaining('nearest known name is "web"'),
      expect.stringMatching(/"wake" is not a known verb.*request/),
    ]);
  });

  test('by an agent never touches a schedule that posts as the operator, and the refusal is audited', async () => {
    const { add, refusal, trail } = createScheduled();
    const [id, own] = [await add({ repo: 'operator' }), await add({}, API)];
    const attempts = [
      ['schedules.create', { name: 'n', cron: '9:00', command: 'Approved', repo: 'Meatbag' }],
      ['schedules.update', { id: own, repo: 'operator' }],
      ['schedules.update', { id, repo: 'api' }],
      ...['enable', 'disable', 'delete'].map((verb) => [`schedules.${verb}`, { id }]),
    ];
    for (const [name, input] of attempts) expect(await refusal(name, input, API)).toMatch(/^OperatorOnly/);
    expect(trail().slice(2)).toEqual(attempts.map(() => 'agent:api act-as-operator rejected'));
  });
});
