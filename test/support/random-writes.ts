import { dispatch } from '../../main/core/api/registry.ts';
import { LegionError } from '../../main/core/platform/errors.ts';
import { writeChange } from '../../main/core/pulls/local/rows.ts';
import { insertGate } from '../../main/core/quality/gate-row.ts';
import { addFindings } from '../../main/core/quality/ledger.ts';
import { fireDueSchedules } from '../../main/core/schedules/fire.ts';
import { tick } from '../../main/core/store/facts.ts';
import { recordRateLimits } from '../../main/core/usage/rate-limits.ts';
import { updateAttempt } from '../../main/core/watch/attempts.ts';
import { markSignal } from '../../main/core/watch/signals.ts';
import { agent, OPERATOR } from './core.ts';
import { requirementOf } from './documents.ts';
import { emitInput } from './predictions.ts';
import { bodyOf, fail, pass, unsure } from './work.ts';

// Each kind of write that travels, as `[weight, write]`. A write gives whether the product acknowledged it.

const REPOS = ['api', 'web'];
const CRITERION = 'It retries';
const SHA = 'a'.repeat(40);
const BUGS = ['Internal', 'Usage'];

/** One of the newest rows, so that machines often meet on the same. */
const some = ({ store }, { pick }, from) =>
  pick(store.all(`SELECT * FROM ${from} ORDER BY rowid DESC LIMIT 4`));

/** A real operation. `from` is where its row is drawn from, if it needs one. */
const op = (weight, name, from, input, actor = OPERATOR) => [
  weight,
  async (core, dice) => {
    const row = from && some(core, dice, from);
    if (from && !row) return false;
    const reply = await dispatch(
      core,
      actor,
      typeof name === 'string' ? name : dice.pick(name),
      input(dice, row),
    );
    if (!reply.ok && BUGS.includes(reply.error.code)) throw new Error(`${name}: ${reply.error.message}`);
    return reply.ok;
  },
];

/** What an operation writes once git, or a woken agent, has done its part. */
const inner = (weight, from, write) => [
  weight,
  (core, dice) => {
    const row = from && some(core, dice, from);
    if (from && !row) return false;
    try {
      core.store.write((tx) => write({ ...core, actor: OPERATOR, notice() {} }, dice, row, tx));
      return true;
    } catch (error) {
      if (error instanceof LegionError && error.code === 'Refused') return false;
      throw error;
    }
  },
];

const byId = (_, { id }) => ({ id });
const onIssue =
  (rest) =>
  (dice, { repo, number }) => ({ repo, number, ...rest?.(dice) });
const NOTES = "reflections WHERE audience = 'self'";
const IDENTITIES = "reflections WHERE domain = 'identity'";
const ASKS =
  "(SELECT r.*, r.seq AS rowid, recipient FROM posts JOIN reflections r USING (seq) WHERE kind = 'ask')";
const WAITING = 'approvals WHERE id NOT IN (SELECT approval_id FROM decisions)';
const note = ({ pick, text }, rest) => ({ repo: pick(REPOS), text: text('A lesson'), force: true, ...rest });

export const WRITES = {
  reflect: op(3, 'memory.reflect', null, note),
  follow: op(2, 'memory.reflect', NOTES, (dice, { id, repo }) => note(dice, { repo, follows: id })),
  identity: op(2, 'memory.reflect', null, (dice) => note(dice, { whoami: true })),
  link: op(1, 'memory.reflect', IDENTITIES, (dice, { id, repo }) =>
    note(dice, { repo, follows: id, whoami: true }),
  ),
  boost: op(2, 'memory.boost', 'reflections', byId),
  retag: op(2, 'memory.retag', NOTES, ({ pick }, { id }) => ({
    id,
    'set-domain': pick(['ops', 'db', 'none']),
  })),
  archive: op(2, 'memory.forget', 'reflections', (_, { id }) => ({ id, persist: true })),
  retire: op(1, 'memory.forget', IDENTITIES, ({ pick }, { id }) => ({ id, persist: pick([true, false]) })),
  restore: op(2, 'memory.restore', 'reflections WHERE archived_at NOT NULL', byId),
  forget: op(2, 'memory.forget', 'reflections', byId),

  post: op(2, 'team.post', null, ({ pick, text }) => ({ repo: pick(REPOS), text: text('News') })),
  ask: op(2, 'team.signal', null, ({ text }) => ({
    repo: 'web',
    to: 'api',
    verb: 'question',
    note: text('Why'),
  })),
  answer: op(1, 'team.signal', ASKS, ({ text }, { id, repo, recipient }) => ({
    ...{ repo: recipient, to: repo, verb: 'answer' },
    ...{ details: `resolves:${id}`, note: text('Because') },
  })),
  resolve: op(1, 'team.resolve', ASKS, byId),
  decide: op(
    1,
    'team.resolve',
    `(SELECT ask.*, note.id AS note FROM ${ASKS} ask, (SELECT id FROM ${NOTES} LIMIT 1) note)`,
    (_, { id, note }) => ({ id, reflection: note }),
  ),
  mark: inner(1, ASKS, (core, { pick }, { id, recipient }) =>
    markSignal(core, recipient, id, pick(['handled', 'retry', 'dismissed']), pick([true, false])),
  ),
  wake: inner(1, null, (core, _, __, tx) => {
    const { id, created_at } = tick(core);
    tx.run(
      `INSERT INTO wake_attempts (id, agent, repo, mode, depth, signal_ids, state, created_at)
       VALUES (@id, @id, 'api', 'print', 1, '[]', 'claimed', @created_at)`,
      { id, created_at },
    );
    updateAttempt(core, id, { agent: 'api', state: 'done', outcome: 'productive', ended_at: created_at });
  }),

  issue: op(3, 'issues.create', null, ({ pick, text }) => ({
    repo: pick(REPOS),
    title: text('Issue'),
    body: bodyOf(CRITERION),
  })),
  title: op(
    2,
    'issues.edit',
    'issues',
    onIssue(({ text }) => ({ title: text('Title') })),
  ),
  body: op(
    2,
    'issues.edit',
    'issues',
    onIssue(({ text }) => ({ body: `${text('Body')}\n\n${bodyOf(CRITERION)}` })),
  ),
  comment: op(
    1,
    'issues.comment',
    'issues',
    onIssue(({ text }) => ({ body: text('Comment') })),
  ),
  close: op(
    1,
    'issues.close',
    'issues',
    onIssue(() => ({ force: true, 'force-reason': 'It is no longer wanted' })),
  ),
  reopen: op(1, 'issues.reopen', "issues WHERE state = 'closed'", onIssue()),
  claim: op(2, ['work.start', 'work.release'], 'issues', onIssue()),
  verify: op(
    2,
    'gates.verify',
    'issues',
    ({ pick, text }, { repo, number }) => ({
      ...{ repo, issue: number },
      verdicts: JSON.stringify([
        pick([pass(CRITERION), fail(CRITERION), ...Array(2).fill(unsure(CRITERION, text('Unsure')))]),
      ]),
    }),
    agent('api'),
  ),
  approval: op(3, ['approvals.approve', 'approvals.reject'], WAITING, ({ text }, { id }) => ({
    id,
    reason: text('As'),
  })),
  defer: op(1, 'work.defer', 'issues', (_, { repo, number }) => ({
    repo,
    'work-item': String(number),
    until: '2w',
  })),
  undefer: op(1, 'work.undefer', 'deferrals', (_, { repo, work_item_id }) => ({
    repo,
    'work-item': work_item_id,
  })),

  task: op(1, 'tasks.create', null, ({ text }) => ({ from: 'web', to: 'api', text: text('Task') })),
  after: op(1, 'tasks.create', 'issues', ({ text }, { repo, number }) => ({
    ...{ from: 'web', to: 'api' },
    ...{ text: text('Task'), after: `${repo}#${number}` },
  })),
  step: op(3, ['tasks.accept', 'tasks.accept', 'tasks.block', 'tasks.done', 'tasks.cancel'], 'tasks', byId),

  document: op(1, 'documents.create', null, ({ text }) => ({
    ...{ 'doc-type': 'requirement', owner: 'api' },
    payload: JSON.stringify(requirementOf(text('It holds'))),
  })),
  revise: op(2, 'documents.revise', 'documents', ({ text }, { id }) => ({
    id,
    payload: JSON.stringify(requirementOf(text('It still holds'))),
  })),
  status: op(1, 'documents.setStatus', 'documents', ({ pick }, { id }) => ({
    id,
    to: pick(['draft', 'review', 'adopted']),
  })),
  shelve: op(1, ['documents.archive', 'documents.restore'], 'documents', byId),

  schedule: op(1, 'schedules.create', null, ({ text }) => ({
    repo: 'api',
    name: text('Chore'),
    cron: '*/30m',
    command: text('Sweep'),
  })),
  reschedule: op(2, 'schedules.update', 'schedules', ({ pick, text }, { id }) => ({
    id,
    ...pick([
      { name: text('Chore') },
      { command: text('@api Sweep') },
      { cron: pick(['*/20m', '*/45m', '03:00']) },
    ]),
  })),
  toggle: op(
    2,
    ['enable', 'disable', 'enable', 'disable', 'delete'].map((verb) => `schedules.${verb}`),
    'schedules',
    byId,
  ),
  run: inner(1, 'schedules WHERE enabled', (core, _, { next_run }) =>
    fireDueSchedules(
      { ...core, clock: () => new Date(next_run) },
      () => {},
      () => true,
    ),
  ),

  pull: inner(1, null, (context, { pick, text }) =>
    writeChange(context, pick(REPOS), {
      ...{ kind: 'create', title: text('Pull'), body: 'Closes #1', labels: [], isDraft: true },
      ...{ head: text('fix').replace(' ', '-'), base: 'main', headSha: SHA },
    }),
  ),
  pullChange: inner(3, 'pulls', (context, { pick, text }, pull) =>
    writeChange(context, pull.repo, {
      pull,
      ...pick([
        { kind: 'edit', title: text('Pull'), body: pull.body },
        { kind: 'ready' },
        { kind: 'review', event: 'APPROVE', body: text('Fine'), comments: [] },
        { kind: 'close', reason: text('Dropped') },
      ]),
    }),
  ),
  gate: inner(1, null, (context, { text }) => {
    const head = { repo: 'api', branch: 'feature', commit: SHA };
    const skill = 'legion-review';
    const id = insertGate(context, {
      ...head,
      skill,
      result: 'issues',
      provenance: 'asserted',
      findingsCount: 1,
      base: null,
      details: {},
    });
    addFindings(context, head, { id, skill }, [
      { file: 'a.ts', line: 1, severity: 'high', summary: text('Fault') },
    ]);
  }),
  void: op(1, 'quality.void', 'gates', (_, { id }) => ({ id, reason: 'It was run on the wrong commit' })),
  disposition: op(1, 'findings.disposition', 'findings', (_, { id }) => ({
    id,
    reason: 'It is meant to be so',
  })),

  predict: op(1, 'uncertainty.emit', null, ({ text }) =>
    emitInput(0.7, { 'input-fingerprint': text('Input') }),
  ),
  witness: op(1, 'uncertainty.witness', 'predictions', ({ pick }, { id }) => ({
    id,
    'outcome-label': 'shipped',
    'outcome-correctness': pick([0, 1]),
  })),
  limits: inner(1, null, (core) =>
    recordRateLimits(core, {
      // A reset time of its own makes it a new sample. A renewal of the last travels only once a minute.
      ...{ five_hour_pct: 10, five_hour_resets_at: tick(core).hlc % 2 ** 31 },
      ...{ seven_day_pct: null, seven_day_resets_at: null, session_id: 'session', model: null },
    }),
  ),

  rename: op(1, 'upkeep.rename', null, ({ pick }) => ({
    from: pick(REPOS),
    to: pick(['api', 'core', 'Core', 'web', 'site']),
  })),
};
