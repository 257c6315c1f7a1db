import { openSource } from '../../main/core/sources/open.ts';
import { createCore, OPERATOR } from './core.ts';
import { startGitHub } from './github/start.ts';
import { createSandbox } from './sandbox.ts';

export const OPEN = { state: 'open', labels: [] };

/** The work source of a repo called `api`: `kind` is 'local', or 'github' for the fake one. */
export async function createSource(kind, env = {}) {
  const box = createSandbox();
  const github = kind === 'github' ? await startGitHub(box) : null;
  const team = createCore({ box, env });
  const notices = [];
  const context = { ...team.core, actor: OPERATOR, notice: (text) => notices.push(text) };
  const source = await openSource(context, 'api');

  /** What the source told the ledger, in order. */
  const told = [];
  const apply = (change, ledger = {}) =>
    source.apply(change, {
      check: () => told.push('check'),
      attempt: () => told.push('attempt'),
      done: () => told.push('done'),
      ...ledger,
    });
  const create = (fields = {}, ledger = {}) =>
    apply(
      { kind: 'create', title: 'Title', body: '', labels: [], assignees: [], parent: null, ...fields },
      ledger,
    );
  return { ...team, github, context, source, notices, told, apply, create };
}

export const numbersOf = (issues) => issues.map(({ number }) => number);

/** The code and message that a call fails with. */
export const failureOf = (promise) =>
  promise.then(
    () => 'It did not fail',
    ({ code, message }) => `${code}: ${message}`,
  );
