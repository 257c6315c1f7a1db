import { agent, OPERATOR } from './core.ts';
import { createTeam } from './team.ts';

export const API = agent('api');

export const bodyOf = (...criteria) =>
  `Why.\n\n## Acceptance criteria\n\n${criteria.map((text) => `- [ ] ${text}\n`).join('')}`;
export const pass = (criterion, evidence = 'A test shows it') => ({ criterion, verdict: 'pass', evidence });
export const fail = (criterion) => ({ criterion, verdict: 'fail', evidence: 'It does not' });
export const unsure = (criterion, evidence = 'I cannot try it') => ({
  criterion,
  verdict: 'uncertain',
  evidence,
});

/** `createTeam`, with short forms of the calls on the issues of the repo `api`. An agent makes them by default. */
export function createWork(options) {
  const team = createTeam(options);
  const { call, core, refusal } = team;
  const on = (number, rest) => ({ repo: 'api', number, ...rest });
  const verdictsOn = (issue, verdicts) => ({ repo: 'api', issue, verdicts: JSON.stringify(verdicts) });
  const waiting = () => call('approvals.list');
  let filed = 0;

  const create = async (input) =>
    (await call('issues.create', { repo: 'api', title: `Issue ${++filed}`, ...input }, API)).number;

  return {
    ...team,
    on,
    create,
    waiting,
    /** Files an issue with these criteria, and gives its number. */
    file: (...criteria) => create({ body: bodyOf(...criteria) }),
    /** The state of the gate afterwards. */
    verify: async (issue, ...verdicts) =>
      (await call('gates.verify', verdictsOn(issue, verdicts), API)).state,
    verifyRefusal: (issue, ...verdicts) => refusal('gates.verify', verdictsOn(issue, verdicts), API),
    gate: (number) => call('gates.criteria', on(number)),
    close: async (number, rest, actor = API) => (await call('issues.close', on(number, rest), actor)).how,
    closeRefusal: (number, rest, actor = API) => refusal('issues.close', on(number, rest), actor),
    edit: (number, body, actor = API) => call('issues.edit', on(number, { body }), actor),
    /** The operator decides the oldest criterion that waits. */
    approve: async (reason) => call('approvals.approve', { id: (await waiting())[0].id, reason }, OPERATOR),
    reject: async (reason = 'Show it') =>
      call('approvals.reject', { id: (await waiting())[0].id, reason }, OPERATOR),
    card: (id) => call('board.card', { id: typeof id === 'number' ? `api#${id}` : id }),
    /** The audit log, oldest first, as `<actor> <action> <outcome>`. */
    trail: () =>
      core.store.column("SELECT actor || ' ' || action || ' ' || outcome FROM audit_log ORDER BY seq"),
  };
}
