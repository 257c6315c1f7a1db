import fs from 'node:fs';
import path from 'node:path';
import { insertGate } from '../../main/core/quality/gate-row.ts';
import { agent, OPERATOR } from './core.ts';
import { createClone } from './git.ts';
import { startGitHub } from './github/start.ts';
import { createSandbox } from './sandbox.ts';
import { API, createWork } from './work.ts';

const REVIEWER = agent('web');

/** A local check that fails, in colour, on a commit that has a file called `broken`. */
const TEST = `test = '''if [ -e broken ]; then printf '\\033[31mexpected 1, got 2\\033[0m\\n' >&2; exit 1; fi'''`;

/** A body that passes the write check for these criteria. */
export const mappingOf = (...criteria) =>
  `## Acceptance criteria mapping\n\n${criteria
    .map(
      (text, n) =>
        `### ${text}\n\nPart ${n + 1} of the sender now keeps each attempt and schedules the next one with a growing delay.\n\nEvidence: retry.test.ts:${n + 12}\n\n`,
    )
    .join('')}## Not done\n\nThe dashboard of attempts is left for later.\n`;

/**
 * `createWork` in a clone of the repo `api`, whose pull requests are 'local' or on the fake 'github'.
 * `entry` is the rest of a local repo's entry in watch.toml.
 */
export async function createPulls(kind, { entry = `[repos.checks]\n${TEST}`, name = 'api' } = {}) {
  const box = createSandbox();
  const github = kind === 'github' ? await startGitHub(box) : null;
  const clone = createClone(box, name);
  const { git, folder, remote } = clone;
  const work = createWork({ box, cwd: folder });
  const { call, core } = work;
  const configure = (more, top = '') =>
    box.write(
      core.config.paths.watchToml,
      `${top}\n${github?.entry ?? `[[repos]]\nname = "api"\nworkdir = "${folder}"\n`}${more}\n`,
    );
  if (github) await github.configure({ remote });
  else configure(entry);

  const pr = (verb, number, rest, actor = API) =>
    call(`pulls.${verb}`, { repo: 'api', number, ...rest }, actor);
  const refused = (verb, number, rest, actor = API) =>
    work.refusal(`pulls.${verb}`, { repo: 'api', number, ...rest }, actor);

  function earn(commit, skill, result = 'clean', provenance = 'validated') {
    const gate = {
      repo: 'api',
      commit,
      skill,
      result,
      provenance,
      branch: null,
      findingsCount: 0,
      base: null,
      details: {},
    };
    insertGate({ ...core, actor: API }, gate);
  }

  /** Commits and pushes on the branch that is checked out. GitHub's CI then does what the local check would. */
  async function push(files, message, { ci = true } = {}) {
    const sha = clone.commit(files, message);
    git('push', '-q', 'origin', 'HEAD');
    const isBroken = fs.existsSync(path.join(folder, 'broken'));
    const failure = { conclusion: 'failure', log: '\x1b[31mexpected 1, got 2\x1b[0m\r\n' };
    if (ci) await github?.addCheck(sha, isBroken ? failure : {});
    return sha;
  }

  let made = 0;
  /** A new branch with one commit that has both gates. */
  async function branch({ files, message, from = 'main', ci } = {}) {
    const head = `feat/part-${++made}`;
    git('switch', '-q', '-c', head, from);
    const sha = await push(files ?? { [`part-${made}.txt`]: 'text\n' }, message, { ci });
    for (const skill of ['legion-simplify', 'legion-pr-write']) earn(sha, skill);
    return { head, sha };
  }

  /** `branch`, and a pull request for it. The rest of the options are `pr create`'s. */
  async function open({ files, message, from, ci, ...input } = {}) {
    const branched = await branch({ files, message, from, ci });
    const { number } = await call('pulls.create', { repo: 'api', title: 'Retry webhooks', ...input }, API);
    return { ...branched, number };
  }

  async function review(number, input, actor = REVIEWER) {
    await github?.set({ login: actor === OPERATOR ? 'operator' : actor.name });
    return pr('review', number, input, actor).finally(() => github?.set({ login: 'test-user' }));
  }

  return {
    ...work,
    ...{ github, clone, git, pr, refused, earn, push, branch, open, review, configure },
    onOrigin: (...args) => box.git(remote, ...args),
    stateOf: async (number) => (await call('issues.view', { repo: 'api', number })).state,
    /** The audit log's rows of these actions, as `<action> <outcome>`, without the attempts. */
    story: (...actions) =>
      work
        .trail()
        .map((row) => row.split(' ').slice(1).join(' '))
        .filter((row) => actions.includes(row.split(' ')[0]) && !row.endsWith('attempted')),
  };
}
