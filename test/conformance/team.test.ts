import { expect, test } from 'vitest';
import { jsonLines } from '../support/usage.ts';
import { expectFields, ONE_ID, openTerminal, shape } from './terminal.ts';

test('a post is for everyone, and reading the bullpen marks it seen', () => {
  const { run, prints, misused, json, ids, write } = openTerminal();
  const oklch = prints(
    'legion post --repo myproject --text "OKLCH keeps our greys even, and HSL does not"',
    ONE_ID,
  );
  const tagged = prints(
    'legion post --repo myproject --text "..." --domain color-tokens --tags "oklch,gamut"',
    ONE_ID,
  );
  expect.soft(ids('legion consult --context HSL')).toEqual([oklch]);
  expect.soft(ids('legion recall --repo myproject --domain color-tokens')).toEqual([tagged]);
  const ask = run('legion signal --repo web --to myproject --verb question --note "Which port?"');

  prints('legion bullpen --repo myproject --count', shape('<n> unread posts on the bullpen'));
  const entries = [
    `- [web] @myproject question -- Which port? (<date>) (id: <id>)`,
    `- [myproject] ... (<date>) (id: <id>)`,
    `- [myproject] OKLCH <any> (<date>) (id: <id>)`,
  ];
  prints('legion bullpen --repo myproject --signals', shape('[Legion] Bullpen (1 posts):', entries[0]));
  prints('legion bullpen --repo myproject --count', '');
  prints(
    'legion bullpen --repo myproject --musings',
    shape('[Legion] Bullpen (2 posts):', ...entries.slice(1)),
  );
  misused('legion bullpen --repo myproject --signals --musings', /--musings/);
  const all = prints('legion bullpen --repo myproject', shape('[Legion] Bullpen (3 posts):', ...entries));
  prints('legion bullpen --repo myproject --since 3d', all);
  prints('legion bullpen --repo myproject --until yesterday', '');
  prints('legion bp --repo myproject', all);
  prints('legion board --repo myproject', all);

  const session = write('session.jsonl', jsonLines({ role: 'assistant', content: 'From a session' }));
  prints(`legion post --repo one,two --transcript ${session} --follows ${ask}`, shape('<id>', '<id>'));
  expect
    .soft(json('legion bullpen --repo myproject --json').posts[0])
    .toMatchObject({ text: 'From a session', parent_id: ask });
});

test('the archive takes what was read, and dates apply to the listing alone', () => {
  const { run, prints } = openTerminal();
  run('legion post --repo web --text "First\nand second"');
  prints('legion bullpen --repo myproject --count --until yesterday', '1 unread posts on the bullpen');
  prints('legion bullpen --repo myproject', /^- \[web\] First\n {2}and second \(/m);
  prints('legion bullpen --archive --until yesterday', /\b1\b/);
  prints('legion bullpen --repo myproject --include-stale', '');
  prints('legion bullpen --archived --until yesterday', /\[web\] First/);
});

test('a signal is stored in one grammar, and its verb alone decides whether a reply is owed', () => {
  const { run, prints, refuses, json, ids } = openTerminal();
  const sent = [
    'legion signal --repo myproject --to backend --verb question --note "May a token be cached?"',
    'legion signal --repo myproject --to platform --verb handoff --status ready --details "topic:auth,pr:42"',
    'legion signal --repo myproject --to vault --verb rfc --details "budget:2h" --note "A flatter schema"',
    'legion signal --repo myproject --to all --verb announce --note "Search is live"',
  ].map((line) => prints(line, ONE_ID));
  expect
    .soft(
      json('legion bullpen --repo web --json')
        .posts.map(({ text }) => text)
        .reverse(),
    )
    .toEqual([
      '@backend question -- May a token be cached?',
      '@platform handoff:ready {topic: auth, pr: 42}',
      '@vault rfc {budget: 2h} -- A flatter schema',
      '@all announce -- Search is live',
    ]);
  for (const [at, repo] of ['backend', 'platform', 'vault'].entries())
    expect.soft(ids(`legion pending-replies --repo ${repo}`)).toEqual([sent[at]]);

  const send = (verb) => run(`legion signal --repo myproject --to web --verb ${verb} --status blocked`);
  const asks = ['request', 'correction', 'proposal', 'decision', 'routing'].map(send);
  for (const verb of ['announce', 'ack', 'info', 'answer']) send(verb);
  expect.soft(ids('legion pending-replies --repo web')).toEqual(asks);

  refuses('legion signal --repo myproject --to vault --verb rfc', /budget/);
  refuses(`legion signal --repo myproject --to vault --verb info --note ${'x'.repeat(281)}`, /280/);
  const filed = run(
    `legion signal --repo web --to vault --verb info --domain db --tags a,b --follows ${sent[2]}`,
  );
  expect
    .soft(json('legion recall --repo web --domain db --json').reflections)
    .toMatchObject([{ id: filed, tags: ['a', 'b'], parent_id: sent[2] }]);
});

test("an ask is pending until it is answered, and a reply retires only its own sender's", () => {
  const { run, prints, warns, ids, log } = openTerminal();
  run('legion inbox --repo myproject');
  const ask = run('legion signal --repo web --to myproject --verb question --note "Which port?"');
  const other = run('legion signal --repo docs --to myproject --verb request');
  const broadcast = run('legion signal --repo docs --to all --verb request');
  const musing = run('legion post --repo web --text "A thought"');
  const entry = `- [from web] @myproject question -- Which port? (id: ${ask})`;

  const pending = prints('legion pending-replies --repo myproject', /REQUIRES A REPLY/);
  expect(pending.split('\n')).toContain(entry);
  expect(pending).toContain(broadcast);
  expect.soft(ids('legion pending-replies --repo myproject --directed')).toEqual([ask, other]);

  const split = run('legion inbox --repo myproject --split');
  expect(split.split('\n')).toContain(entry);
  expect(split).toContain('A thought');
  prints('legion inbox --repo myproject', '');
  const deliveries = log('delivery.jsonl');
  expect(deliveries.map((row) => row.reflection_id)).toEqual([ask, other, broadcast, musing]);
  expect
    .soft(deliveries[0])
    .toMatchObject({ ts: expect.stringMatching(/\+00:00$/), lane: 'hook', repo: 'myproject' });

  run('legion signal --repo myproject --to all --verb info');
  expect.soft(ids('legion pending-replies --repo myproject --directed')).toEqual([ask, other]);
  warns('legion signal --repo myproject --to web --verb answer --note 8080', /\b1\b/);
  expect.soft(ids('legion pending-replies --repo myproject --directed')).toEqual([other]);
  prints('legion inbox --repo web', new RegExp(`@web answer \\{resolves: ${ask}\\} -- 8080`));
  prints('legion bullpen --repo docs', /Which port\?/);
});

test('resolve hides a thread from everyone, and links its decision for recall', () => {
  const { run, prints, ids } = openTerminal();
  const plain = run('legion signal --repo web --to myproject --verb question');
  const debate = run('legion post --repo myproject --text "Tabs or spaces?"');
  const decision = run('legion reflect --repo myproject --text "We indent by two"');
  run(`legion resolve --id ${plain}`);
  run(`legion resolve --id ${debate} --reflection ${decision}`);
  prints('legion bullpen --repo docs', '');
  prints('legion pending-replies --repo myproject', '');
  prints('legion bullpen --repo docs --include-resolved', /Bullpen \(2 posts\)/);
  expect.soft(ids('legion recall --repo myproject --context tabs')).toContain(decision);
});

test('a task goes from pending to done, and shows on the bullpen and in status', () => {
  const { run, prints, refuses, json } = openTerminal();
  const id = prints(
    'legion task create --from web --to myproject --text "Add CORS" --context "For the new host" --priority high',
    ONE_ID,
  );
  run('legion signal --repo web --to myproject --verb question --note "Which port?"');
  run('legion post --repo docs --text "The guide shipped"');
  prints('legion bullpen --repo myproject --count', '2 unread posts, 1 pending tasks on the bullpen');
  prints(
    'legion bullpen --repo myproject',
    /^- Task from web: "Add CORS" \[high\] \(context: For the new host\)/m,
  );

  prints('legion surface --repo myproject', /^- Task from web: "Add CORS"/m);

  const question = '  [QUESTION] @myproject question -- Which port?  (from: web, just now)';
  prints('legion needs --repo myproject', `[Legion] Team needs (myproject):\n${question}`);
  const status = prints(
    'legion status --repo myproject',
    /^\[Legion\] Status for myproject:\n+YOUR WORK:\n.*Add CORS/,
  );
  expect(status).toContain(`TEAM NEEDS YOU:\n${question}`);
  expect(status).toContain('WHAT CHANGED:\n  [UPDATE] The guide shipped  (from: docs, just now)');
  expect
    .soft(json('legion status --repo myproject --json'))
    .toMatchObject({ repo: 'myproject', tasks: 1, blocked: 0, team_needs: 1, what_changed: 1 });

  prints('legion task list --repo web --from', /Add CORS/);
  refuses(`legion task done --id ${id}`, /accept/);
  for (const [step, status] of [
    ['accept', 'accepted'],
    ['block --reason "No host yet"', 'blocked'],
    ['unblock', 'accepted'],
    ['done --note "Allowed"', 'done'],
  ]) {
    run(`legion task ${step} --id ${id}`);
    expect.soft(json('legion task list --repo myproject --json')).toMatchObject([{ id, status }]);
  }
});

test('now gives the day, the time and the part of the day', () => {
  const { prints, json } = openTerminal();
  const line = /^\[Legion\] Now: \w{3} \d{4}-\d\d-\d\d, \d\d:\d\d UTC \([a-z-]+\)$/;
  prints('legion now', line);
  prints('legion now --banner', line);
  expectFields(json('legion now --json'), 'date weekday time timezone sunphase');
});
