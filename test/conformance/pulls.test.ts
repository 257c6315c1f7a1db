import { expect, test } from 'vitest';
import { mappingOf } from '../support/pulls.ts';
import { articulationOf, finding } from '../support/quality.ts';
import { bodyOf, pass } from '../support/work.ts';
import { CRITERION, openProject } from './project.ts';
import { expectFields, ID, ONE_ID, shape } from './terminal.ts';

const URL = 'https://github.example/acme/myproject/pull/12';
const CHECK = 'legion quality-gate check --skill legion-simplify --result clean --articulation-file notes.md';
const MERGE = 'legion pr merge --repo myproject --number 12';

/** On the branch `feature/search`, pushed, with one changed file, and with issue 42 to solve. */
async function start() {
  const project = await openProject();
  await project.addIssue(42, { body: bodyOf(CRITERION) });
  await project.numberNext(12);
  project.git('switch', '-q', '-c', 'feature/search');
  const sha = project.commit({ 'search.ts': 'export {};\n' });
  project.git('push', '-q', 'origin', 'HEAD');
  project.write('notes.md', articulationOf('search.ts'));
  return { ...project, sha };
}

test('a pull request is opened through both gates, read, corrected, reviewed and merged', async () => {
  const { run, prints, refuses, json, write, github, sha } = await start();
  const create = 'legion pr create --repo myproject --title "..." --body "..." --closes 42';
  refuses(create, /legion-simplify/);
  run(CHECK);
  refuses(create, /legion-pr-write/);
  run('legion pr write-check --repo myproject --issue 42', { input: mappingOf(CRITERION) });
  prints(create, URL);
  prints('legion pr list --repo myproject', '#12 ... (feature/search) PENDING');
  prints('legion pr view --repo myproject --number 12', /^Closes #42$/m);

  prints(
    'legion pr edit --repo myproject --number 12 --title "corrected title"',
    'edited PR #12 on acme/myproject',
  );
  write('corrected.md', 'Closes #42');
  const correct = 'legion pr edit --repo myproject --number 12 --body-file corrected.md --issue 42';
  refuses(correct, /mapping/);
  write('corrected.md', `Closes #42\n\n${mappingOf(CRITERION)}`);
  run(correct);
  const pull = json('legion pr view --number 12 --json');
  expect(pull).toMatchObject({ title: 'corrected title', body: expect.stringContaining('## Not done') });
  expectFields(
    pull,
    'number createdAt updatedAt headRefName reviewDecision isDraft state author headSha baseRefName mergeable',
  );

  run('legion comment --repo myproject --number 12 --body "Looks fine"');
  prints('legion pr comments --repo myproject --number 12', /Looks fine/);
  await github.set({ login: 'reviewer' });
  prints('legion pr review --repo myproject --number 12', /^Nothing was posted.*PENDING/);
  run(
    `legion pr review --number 12 --request-changes --body Rename --comments ${write('../lines.json', [{ path: 'search.ts', line: 1, body: 'Why?' }])}`,
  );
  run('legion pr review --number 12 --approve');
  prints('legion pr reviews --repo myproject --number 12', /CHANGES_REQUESTED.*Rename.*APPROVED/s);
  expectFields(json('legion pr reviews 12 --json')[0], 'id author state submittedAt body comments');
  expectFields(
    json('legion pr comments 12 --json')[0],
    'id author createdAt updatedAt body kind path line inReplyToId',
  );

  run('legion verify --issue 42', { input: JSON.stringify([pass(CRITERION)]) });
  refuses('legion pr checks --repo myproject --number 12', /no checks/);
  refuses(`${MERGE} --merge-despite-failures`, /no checks/);
  const job = await github.addCheck(sha, { conclusion: 'failure', log: '\x1b[31mexpected 1\x1b[0m\n' });
  refuses(MERGE, /test/);
  expect(refuses('legion pr checks --repo myproject --number 12 --log-failed', /fail/).stdout).toContain(
    `===== test (${job}) =====\nexpected 1`,
  );
  await github.addCheck(sha);
  prints('legion pr checks --repo myproject --number 12', /SUCCESS/);
  expectFields(json('legion pr checks 12 --json')[0], 'name state workflow link description');
  prints(MERGE, 'PR #12 merged on acme/myproject\nclosed issue #42 on acme/myproject');
});

test('the further flags of create, close and merge hold, and each way round a gate is audited', async () => {
  const { box, run, prints, json, github, remote, sha, audited } = await start();
  const create =
    'legion pr create --repo myproject --title Search --base main --head feature/search --skip-gates';
  prints(
    `${create} --draft --labels bug --reviewer reviewer --task 7 --closes 'acme/other#3' --closes 42`,
    URL,
  );
  expect.soft(audited('skip-gate-bootstrap').outcome).toBe('override');
  expect.soft(audited('create-pr').task_id).toBe('7');
  prints('legion pr list', '#12 Search (feature/search) PENDING [draft]');
  prints('legion pr view 12', /^Closes acme\/other#3\n+Closes #42$/m);
  prints('legion pr close --repo myproject --number 12', 'closed PR #12 on acme/myproject');

  run(create);
  await github.addCheck(sha, { conclusion: 'failure' });
  run('legion pr merge --number 13 --strategy merge --keep-branch --merge-despite-failures');
  expect.soft(audited('merge-despite-failures').outcome).toBe('override');
  expect(box.git(remote, 'rev-parse', 'main^2', 'feature/search')).toBe(`${sha}\n${sha}`);

  run('git commit -q --allow-empty -m More && git push -q origin HEAD');
  run(create);
  run('legion pr close --number 14 --reason "Not now" --delete-branch');
  expect.soft(json('legion pr comments 14 --json')).toMatchObject([{ body: 'Not now' }]);
  expect(box.git(remote, 'branch', '--list', 'feature/*')).toBe('');
});

test('gates are earned, asserted, listed, counted and voided', async () => {
  const { run, prints, refuses, json, write, sha } = await start();
  const review = prints('legion quality-gate record --skill legion-review --result clean', ONE_ID);
  for (const skill of ['legion-simplify', 'legion-pr-write'])
    refuses(`legion quality-gate record --skill ${skill} --result clean`, /check/);
  write('notes.md', '### search.ts\n\nFine.\n');
  refuses(CHECK, /search\.ts/);
  write('notes.md', articulationOf('search.ts'));
  run(CHECK);
  const rows = json('legion quality-gate list --result clean --since 1d --json');
  expect(rows).toMatchObject([
    { skill: 'legion-simplify', provenance: 'validated', base: 'main', commit_hash: sha },
    { id: review, provenance: 'asserted' },
  ]);
  expectFields(
    rows[0],
    'id branch result findings_count details voided_at void_reason superseded_by created_at',
  );

  const list = 'legion quality-gate list --skill legion-simplify --branch feature/search';
  prints(list, /VALIDATED/);
  prints('legion quality-gate stats --skill legion-simplify', /legion-simplify/);
  expect.soft(json('legion quality-gate stats --skill legion-simplify --json')).toMatchObject([
    {
      skill: 'legion-simplify',
      runs: 1,
      clean: 1,
      issues: 0,
      catch_rate: 0,
      total_findings: 0,
      max_findings: 0,
    },
  ]);
  const witness = `legion uncertainty witness-gate --skill legion-simplify --commit ${sha} --correct true`;
  expect.soft(json(witness)).toMatchObject({
    id: expect.stringMatching(ONE_ID),
    skill: 'legion-simplify',
    commit: sha,
    correct: true,
  });
  refuses(witness, /witness/);

  run(`legion quality-gate void --id ${rows[0].id} --reason "Wrong branch"`);
  prints(list, /VOID/);
  expect.soft(json('legion quality-gate stats --skill legion-simplify --json')).toEqual([]);
});

test('findings hold a clean verdict until each is fixed, dispositioned or acknowledged', async () => {
  const { run, prints, refuses, json, write } = await start();
  write('findings.json', [finding('search.ts', 'high', 'Slow'), finding('search.ts', 'low', 'A nit')]);
  run('legion quality-gate check --skill legion-simplify --result issues --findings-json findings.json');
  const list = 'legion quality-gate finding-list --branch feature/search --skill legion-simplify';
  const [id] = prints(list, /Slow/)
    .split('\n')
    .find((row) => row.includes('HIGH'))
    .match(new RegExp(ID));
  refuses(CHECK, /Slow/);
  run(`legion quality-gate finding-disposition --id ${id} --reason "It runs once a day"`);
  refuses(CHECK, /A nit/);
  run(
    'legion quality-gate finding-ack --branch feature/search --skill legion-simplify --reason "Only naming"',
  );
  prints(CHECK, shape('<any>'));
  const settled = json(`${list} --status dispositioned --json`);
  expect(settled).toHaveLength(2);
  expectFields(
    settled[0],
    'id gate_id branch skill origin_commit file line severity summary status disposition_reason resolved_by_commit created_at updated_at',
  );

  const record = 'legion quality-gate record --skill legion-review --result issues';
  run(`${record} --findings-json '${JSON.stringify([finding('search.ts', 'medium', 'Inline')])}'`);
  run(
    `${record} --findings-count 5 --details-json '${JSON.stringify({ findings: [finding('search.ts', 'med', 'Nested')] })}'`,
  );
  expect
    .soft(json('legion quality-gate finding-list --status pending --json').map(({ summary }) => summary))
    .toEqual(['Nested', 'Inline']);
  expect.soft(json('legion quality-gate list --json')[0].findings_count).toBe(5);
});
