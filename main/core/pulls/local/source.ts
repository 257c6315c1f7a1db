import { registerRepo } from '../../agents/checkouts.ts';
import { OPERATOR } from '../../agents/names.ts';
import { watchedRepo } from '../../agents/watch-file.ts';
import { short } from '../../git/site.ts';
import type { Context } from '../../operation/context.ts';
import { LegionError } from '../../platform/errors.ts';
import { shellWord } from '../../platform/text.ts';
import { closingReferences } from '../../sources/closing.ts';
import { localUrl } from '../../sources/local-rows.ts';
import { updateFact } from '../../store/facts.ts';
import type { Merged, NewPull, Pull, PullSource, Strategy } from '../pull.ts';
import { requireOpen } from '../steps.ts';
import { decisionOf, rollupOf } from '../verdict.ts';
import { deleteBranch, keep, moveBase, readBase } from './base.ts';
import { runChecks, storedChecks, storedLog } from './checks.ts';
import { type Clone, findClone, requireClone } from './clone.ts';
import { compose, mergeTrees } from './compose.ts';
import { headIn, requireHead } from './head.ts';
import {
  closedIssues,
  commentsOf,
  findPull,
  type PullRow,
  reviewsOf,
  selectPulls,
  stateOf,
  writeChange,
} from './rows.ts';
import { inTurn } from './turn.ts';

/** The pull requests of one repo: rows in the store, each for a branch of its clone. */
export function localPulls(context: Context, repo: string): PullSource {
  const { store, config } = context;
  // Rows can be read where the clone is not, as after an import.
  const found = findClone(context, repo);
  const clone = () => found ?? requireClone(context, repo);
  const rowOf = ({ number }: Pick<Pull, 'number'>) => findPull(context, repo, number);
  const read = (row: PullRow) => toPull(context, found ? catchUp(context, found, row) : row);

  return {
    list: async (states) =>
      selectPulls(context, repo, 'upper(state) IN (SELECT value FROM json_each(@states))', {
        states: JSON.stringify(states),
      })
        .map(read)
        .filter(({ state }) => states.includes(state)),
    async view(number) {
      const pull = read(rowOf({ number }));
      return found && pull.state === 'OPEN' ? { ...pull, mergeable: await mergeableOf(found, pull) } : pull;
    },
    async branch(name) {
      const open = (column: string) =>
        selectPulls(context, repo, `state = 'open' AND ${column} = @name`, { name });
      return {
        sha: clone().tip(name),
        pull:
          open('head')
            .map(read)
            .find(({ state }) => state === 'OPEN') ?? null,
        stacked: open('base').map(({ number }) => number),
        trunk: clone().trunk(),
      };
    },
    commitMessages: async ({ baseRefName, headSha }) =>
      clone().messagesBetween(clone().knownTip(baseRefName) ?? headSha, headSha),
    async checks({ state, headRefName, headSha }, run) {
      if (run !== 'none' && state === 'OPEN') {
        requireHead(clone(), headRefName, headSha);
        await runChecks(context, clone(), headSha, run === 'all');
      }
      return storedChecks(context, repo, headSha);
    },
    withoutChecks: () =>
      `${repo} names none. The operator ${watchedRepo(config, repo) ? '' : 'adds the repo with `legion watch add`, and '}names one with \`legion guards set --repo ${shellWord(repo)} --check "test=npm test"\`, or with --check "none=exit 0" if there is nothing to run.`,
    log: async ({ headSha }, { name }) => storedLog(context, repo, headSha, name),
    comments: async (pull) => commentsOf(context, rowOf(pull)),
    reviews: async (pull) => reviewsOf(context, rowOf(pull)),
    async apply(change, ledger) {
      if (change.kind === 'create') checkBase(clone(), change);
      return store.write(() => {
        const number = writeChange(context, repo, change);
        registerRepo(context, repo);
        ledger.done({ number });
        return { number, url: localUrl(repo, number, 'pull') };
      });
    },
    merge: (pull, strategy, attempt) =>
      inTurn(context, repo, 'merge', () => merge(context, clone(), pull, strategy, attempt)),
    deleteBranch: (pull) => deleteBranch(context, clone(), pull),
  };
}

function toPull(context: Context, row: PullRow): Pull {
  const { repo, number, title, body, author } = row;
  return {
    ...{ number, title, body, author },
    key: `local:${row.id}`,
    state: stateOf(row),
    url: localUrl(repo, number, 'pull'),
    createdAt: row.created_at,
    updatedAt: row.updated_at,
    headRefName: row.head,
    headSha: row.head_sha,
    baseRefName: row.base,
    isDraft: row.draft !== 0,
    reviewDecision: decisionOf(reviewsOf(context, row), OPERATOR),
    mergeable: 'UNKNOWN',
    mergeSha: row.state === 'merged' ? row.merge_sha : null,
    rollup: rollupOf(storedChecks(context, repo, row.head_sha)),
    queue: null,
    closes: [
      ...closedIssues(context, row).map((issue) => ({ slug: null, number: issue })),
      ...closingReferences(body, repo).filter(({ slug }) => slug),
    ],
  };
}

/** The row with what git knows and it does not: a branch that has moved, or a merge whose process died. */
function catchUp(context: Context, clone: Clone, row: PullRow): PullRow {
  if (row.state !== 'open') return row;
  const base = row.merge_sha && clone.knownTip(row.base);
  const hasLanded = base && row.merge_sha && clone.contains(base, row.merge_sha);
  const head_sha = hasLanded ? row.head_sha : headIn(context, clone, row);
  if (!hasLanded && head_sha === row.head_sha) return row;
  return context.store.write(() => {
    if (findPull(context, row.repo, row.number).state === 'open')
      updateFact(context, 'pulls', row.id, hasLanded ? { state: 'merged' } : { head_sha });
    return findPull(context, row.repo, row.number);
  });
}

async function mergeableOf(clone: Clone, { baseRefName, headSha }: Pull): Promise<Pull['mergeable']> {
  const base = clone.knownTip(baseRefName);
  // Why git cannot tell is for the merge to say.
  const merged = base && (await mergeTrees(clone, base, headSha).catch(() => null));
  return !merged ? 'UNKNOWN' : merged.conflicts.length > 0 ? 'CONFLICTING' : 'MERGEABLE';
}

function checkBase(clone: Clone, { head, headSha, base }: NewPull): void {
  const tip = clone.knownTip(base);
  if (tip === null)
    throw new LegionError('Refused', `${clone.repo} has no branch ${base}. Name the base with --base.`);
  if (clone.contains(tip, headSha))
    throw new LegionError('Refused', `${head} has no commit that ${base} lacks. Commit the work first.`);
}

async function merge(
  context: Context,
  clone: Clone,
  pull: Pull,
  strategy: Strategy,
  attempt: () => void,
): Promise<Merged> {
  const { number, headRefName, headSha } = pull;
  const base = await readBase(context, clone, pull);
  const row = catchUp(context, clone, findPull(context, clone.repo, number));
  requireOpen({ number, state: stateOf(row) }, 'merged again');
  if (row.head_sha !== headSha) {
    throw new LegionError(
      'Refused',
      `PR #${number} was not merged. ${headRefName} moved after ${short(headSha)} was checked. Merge again.`,
    );
  }
  const sha = await compose(clone, pull, base.tip, strategy);
  await keep(clone, headSha);
  await moveBase(context, clone, base, sha, () => {
    attempt();
    updateFact(context, 'pulls', row.id, { merge_sha: sha });
  });
  updateFact(context, 'pulls', row.id, { state: 'merged', head_sha: headSha });
  return { state: 'merged', sha };
}
