import { expect, test } from 'vitest';
import { requirementOf } from '../support/documents.ts';
import { bodyOf, fail, pass, unsure } from '../support/work.ts';
import { CRITERION, openProject } from './project.ts';
import { expectFields, shape } from './terminal.ts';

const URL = 'https://github.example/acme/myproject/issues';
const CLOSE = 'legion issue close --repo myproject --number 42';
const CLOSED = 'closed issue #42 on acme/myproject';

test('an issue is created, viewed, listed, edited, commented on, closed and reopened', async () => {
  const { run, prints, json, github, numberNext } = await openProject();
  await numberNext(42);
  prints('legion issue create --repo myproject --title "Implement auth" --body "..."', `${URL}/42`);
  prints(
    'legion issue view --repo myproject --id 42',
    `# Implement auth #42\n\n...\n\nState: open\nURL: ${URL}/42`,
  );
  prints('legion issue list --repo myproject', shape('#42\topen\t<date><any>\tImplement auth'));

  const body = '## One\n\ntext \n## Two';
  await github.editIssue(42, { body, labels: ['bug'] });
  expect.soft(json('legion issue view --repo myproject --id 42 --json')).toMatchObject({
    ...{ number: 42, title: 'Implement auth', state: 'open', url: `${URL}/42`, preamble: '' },
    sections: [
      { heading: 'One', content: '\n\ntext \n' },
      { heading: 'Two', content: '' },
    ],
  });
  prints(
    'legion issue edit --repo myproject --id 42 --title "new title"',
    'edited issue #42 on acme/myproject',
  );
  expect(await github.issue(42)).toMatchObject({ title: 'new title', body });

  run('legion comment --repo myproject --number 42 --body "..."');
  run('echo "from `pwd`" | legion comment --repo myproject --number 42');
  prints(CLOSE, new RegExp(`^${CLOSED}.*no acceptance criteria`, 's'));
  prints('legion issue list --repo myproject', '');
  const closed = json('legion issue list --repo myproject --state closed --label bug --json');
  expect(closed).toMatchObject([{ number: 42 }]);
  expectFields(closed[0], 'url number title body labels assignees state created_at updated_at');
  prints('legion issue reopen --repo myproject --id 42', 'reopened issue #42 on acme/myproject');

  run(`${CLOSE} --comment "Shut"`);
  run('legion issue reopen --repo myproject --number 42 --comment "Open again"');
  run('legion issue edit --repo myproject --number 42 --body "By number"');
  prints('legion issue view --repo myproject --number 42', /By number/);
  expect
    .soft(json('legion issue comments 42 --json').map(({ body }) => body.trim()))
    .toEqual(['...', expect.stringMatching(/^from \//), 'Shut', 'Open again']);

  prints(
    'legion audit --repo myproject',
    /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d myproject create-issue issue #42 \[success\] task:-$/m,
  );
  expect.soft(run('legion audit --repo myproject --limit 20').split('\n').length).toBeLessThanOrEqual(20);
  expectFields(
    json('legion audit --json')[0],
    'id timestamp agent action target_type target_ref task_id source_type details outcome',
  );
});

test('work names the most urgent issue and claims nothing, and a deferred one waits', async () => {
  const { run, prints, refuses, json, github, addIssue } = await openProject();
  await addIssue(41, { title: 'Tidy' });
  run('legion issue create --repo myproject --title Outage --labels critical --assignee test-user');
  expect(await github.issue(42)).toMatchObject({ labels: ['critical'], assignees: ['test-user'] });
  const next = `[Legion] Next: #42 Outage (priority: critical) ${URL}/42`;
  prints('legion work --repo myproject', next);
  prints('legion work --repo myproject --peek', next);

  prints('legion defer --work-item 42 --repo myproject --until 3d', '42');
  prints('legion work --repo myproject', /#41 Tidy \(priority: med\)/);
  prints(
    'legion defer --work-item 42 --repo myproject --until 2126-10-01 --note "The driver is broken"',
    '42',
  );
  expect
    .soft(json('legion work deferred --json'))
    .toMatchObject([{ wake_at: '2126-10-01T00:00:00.000Z', note: 'The driver is broken' }]);
  prints('legion undefer --work-item 42', '42');
  run('legion undefer --work-item 42');
  prints('legion work --repo myproject', next);
  for (const past of ['2026-10-01', 'today'])
    refuses(`legion defer --work-item 42 --repo myproject --until ${past}`, /future/);
});

test('a sub-issue is linked to its parent', async () => {
  const { prints, json, addIssue } = await openProject();
  await addIssue(123, { title: 'Parent' });
  prints('legion sub-issue create --repo myproject --parent 123 --title "..." --body "..."', `${URL}/124`);
  prints('legion sub-issue list --repo myproject --parent 123', '#124\topen\t...');
  expect
    .soft(json('legion sub-issue list --parent 123 --json'))
    .toMatchObject([{ number: 124, body: '...' }]);
});

test('an issue closes only on a clean verify of all its criteria, or by force with a reason', async () => {
  const { run, prints, refuses, misused, attempt, json, write, github, addIssue, audited } =
    await openProject();
  await addIssue(42, { body: `${bodyOf(CRITERION)}\n## Done When\n\n- it is quick\n` });
  const verify = (...verdicts) =>
    attempt(
      `legion verify --repo myproject --issue 42 --verdicts-file ${write('../verdicts.json', verdicts)}`,
    ).code;
  refuses(CLOSE, /legion verify .*--issue 42/);
  expect.soft(verify(pass(CRITERION))).toBe(1);
  expect.soft(verify(pass(CRITERION), fail('it is quick'))).toBe(1);
  refuses(CLOSE, /fail/);
  expect.soft(verify(pass(CRITERION), pass('it is quick'))).toBe(0);
  for (const doubtful of [unsure('it is quick'), pass('it is quick', '')]) {
    expect.soft(verify(pass(CRITERION), doubtful)).toBe(1);
    refuses(CLOSE, /operator/);
  }

  misused(`${CLOSE} --force`, /--force-reason/);
  prints(`${CLOSE} --force --force-reason "The site is down"`, new RegExp(`^${CLOSED}`));
  expect.soft(audited('close-issue').outcome).toBe('override');

  run('legion issue reopen --repo myproject --id 42');
  await github.editIssue(42, { body: bodyOf(CRITERION) });
  run(
    `echo '[{"criterion":"A query finds its notes","verdict":"pass","evidence":"search.test.ts is green"}]' | legion verify --repo myproject --issue 42`,
  );
  expect.soft(json('legion quality-gate list --json')[0]).toMatchObject({
    skill: 'legion-verify:issue-acme/myproject#42',
    result: 'clean',
    provenance: 'asserted',
  });
  await github.fail({ on: 'issues/get', status: 500, times: 10 });
  refuses(CLOSE, /answered 500/);
  expect((await github.issue(42)).state).toBe('open');
});

test("a trace is checked at filing, and verify then goes by the requirement's criteria", async () => {
  const { run, prints, refuses, write } = await openProject();
  const criteria = ['crit-1', 'crit-2', 'crit-3'].map((id) => ({ id, text: `The rule ${id} holds` }));
  run(
    `legion document create --doc-type requirement --owner vault --id FR-2044-003 --from ${write('../fr.json', requirementOf(...criteria))}`,
  );
  const file = (line) =>
    `legion issue create --repo myproject --title Filter --body '## Traces to\n\n${line}'`;
  refuses(file('- FR-0000-000'), /FR-0000-000/);
  refuses(file('- FR-2044-003 [criteria: crit-1'), /bracket|\]/);
  prints(file('- None -- only upkeep'), `${URL}/1`);
  prints(file('- FR-2044-003 [criteria: crit-1, crit-3] -- the date filter'), `${URL}/2`);

  const artifacts = [{ kind: 'test', ref: 'filter.test.ts', outcome: 'passed' }];
  const verdicts = ['crit-1', 'crit-3'].map((criterion_id) => ({
    spec_doc_id: 'FR-2044-003',
    spec_revision: 1,
    criterion_id,
    verdict: 'pass',
    artifacts,
  }));
  run('legion verify --repo myproject --issue 2', { input: JSON.stringify(verdicts) });
  prints('legion document view FR-2044-003', /2 of 3/);
  run('legion document set-status FR-2044-003 --to cancelled');
  refuses(file('- FR-2044-003'), /cancelled/);
});

test('done closes through the gate, and tells the team once', async () => {
  const { run, prints, refuses, json, addIssue } = await openProject();
  await addIssue(42, { body: bodyOf(CRITERION) });
  run('legion post --repo web --text "I am blocked on myproject"');
  const done = 'legion done --repo myproject --text "Search works" --number 42 --comment Shipped';
  refuses(done, /legion verify/);
  prints(`${done} --force --force-reason "Checked by hand"`, new RegExp(CLOSED));
  run(done);
  expect
    .soft(json('legion bullpen --repo docs --json').posts.map(({ text }) => text))
    .toEqual([
      '@web announce -- myproject completed: Search works',
      'myproject completed: Search works',
      'I am blocked on myproject',
    ]);
});
