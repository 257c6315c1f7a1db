import fs from 'node:fs';
import path from 'node:path';
import { policyOf } from '../agents/watch-file.ts';
import { recordAudit } from '../audit/record.ts';
import { auditRefusal } from '../audit/refusal.ts';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { readTextIfExists } from '../platform/files.ts';
import { git } from '../platform/git.ts';
import type { Environment } from '../platform/paths.ts';
import { gateStanding, PR_WRITE, SIMPLIFY } from '../quality/standing.ts';
import { cleanMessage, messageProblems, subjectOf } from './message.ts';
import { gitFailure, HOOKS_MS, readable, readGit, waitForGit } from './run.ts';
import type { CommitInput } from './schemas.ts';
import { isSigning, probeSigner } from './signer.ts';
import { branchAt, commitAt, short, siteOf, topOf } from './site.ts';

export interface Committed {
  repo: string;
  sha: string;
  branch: string;
  checkout: string;
  signed: boolean;
}

/** Commits the staged index. However it ends, it leaves one audit row. */
export async function commit(context: Context, input: CommitInput): Promise<Committed> {
  const { env } = context.config;
  const site = siteOf(context, input.repo);
  const message = cleanMessage(input.message);
  const branch = site.top && (branchAt(env, site.top) ?? branchBeingRebased(env, site.top));
  const before = site.top && commitAt(env, site.top, 'HEAD');
  const details = {
    subject: subjectOf(message),
    checkout: site.top,
    ...(input.amend && { amend: true }),
    pre_sha: before,
    post_sha: null as string | null,
    card_id: input.card ?? null,
    signing: site.top !== null && isSigning(context, site.top),
    gates: gatesOn(context, site.owner, before),
  };
  const attempt = {
    agent: site.repo,
    action: 'commit',
    targetType: 'branch',
    targetRef: branch ?? 'HEAD',
    source: 'git',
    ...(input.card && { taskId: input.card }),
    details,
  };

  try {
    const checkout = topOf(site);
    if (!branch) {
      throw new LegionError(
        'Refused',
        'HEAD is detached, so a commit here would be on no branch. Run `git switch -c <branch>`, which keeps what you staged, and commit again.',
      );
    }
    checkMessage(context, site.owner, message);
    const asked = (['amend', 'allow-empty'] as const).flatMap((name) => (input[name] ? `--${name}` : []));
    checkReady(env, checkout, asked.length > 0);
    if (details.signing) await probeSigner(context, checkout);

    // With any other cleanup, a line such as "#12 is next" could be dropped as a comment.
    const args = ['commit', '--quiet', '--cleanup=whitespace', '--file=-', ...asked];
    const ran = await waitForGit(context, checkout, args, { input: `${message}\n`, timeoutMs: HOOKS_MS });
    const output = `${ran.stdout}\n${ran.stderr}`;
    const after = commitAt(env, checkout, 'HEAD');
    // An amend that changes nothing can make the very same commit.
    details.post_sha = after === before && !(ran.ok && input.amend) ? null : after;
    if (!ran.ok || !details.post_sha) throw gitFailure(describeFailure(details.post_sha), output);

    recordAudit(context, { ...attempt, outcome: 'success' });
    if (output.trim()) context.notice(readable(output));
    return { repo: site.repo, sha: details.post_sha, branch, checkout, signed: details.signing };
  } catch (error) {
    throw auditRefusal(context, attempt, error);
  }
}

/** Of the commit that this one goes on top of: the new one cannot have any yet. */
function gatesOn(context: Context, repo: string, commit: string | null) {
  const stateOf = (skill: string) =>
    commit ? gateStanding(context, { repo, commit, skill }).state : 'absent';
  return { simplify: stateOf(SIMPLIFY), pr_write: stateOf(PR_WRITE) };
}

function describeFailure(newHead: string | null): string {
  return newHead
    ? `Git did not end well, but HEAD has moved to ${short(newHead)}. Look at \`git log -1\` before you commit again.`
    : 'Git or one of its hooks stopped the commit. What you staged is still staged: mend what it says below, and commit again.';
}

function checkMessage({ config }: Context, repo: string, message: string): void {
  const problems = messageProblems(message, policyOf(config, repo).commit_messages);
  if (problems.length === 0) return;
  const list = problems.length === 1 ? ` ${problems[0]}` : problems.map((one) => `\n- ${one}`).join('');
  throw new LegionError('Refused', `The commit message was refused.${list}`);
}

function checkReady(env: Environment, checkout: string, mayBeEmpty: boolean): void {
  const args = ['diff', '--cached', '--name-status', '--no-renames', '--ignore-submodules=none'];
  const staged = readGit(env, checkout, args);
  if (/^U/m.test(staged)) {
    throw new LegionError(
      'Refused',
      'Some files still have conflicts. Resolve those that `git status` lists, `git add` them, and commit again.',
    );
  }
  // A merge that changes no file is still worth its commit.
  if (!staged && !mayBeEmpty && !fs.existsSync(gitPath(env, checkout, 'MERGE_HEAD'))) {
    throw new LegionError(
      'Refused',
      'Nothing is staged, and `legion commit` stages nothing for you. Run `git add <files>` first.',
    );
  }
  if (git(env, checkout, 'var', 'GIT_COMMITTER_IDENT') === null) {
    throw new LegionError(
      'Refused',
      'Git does not know who is committing. Set user.name and user.email with `git config`, and commit again.',
    );
  }
}

/** A rebase detaches HEAD, and yet what is committed meanwhile ends up on its branch. */
function branchBeingRebased(env: Environment, checkout: string): string | null {
  const [ref] = ['rebase-merge', 'rebase-apply'].flatMap(
    (folder) => readTextIfExists(gitPath(env, checkout, `${folder}/head-name`)) ?? [],
  );
  return /^refs\/heads\/(.+)/.exec(ref ?? '')?.[1] ?? null;
}

function gitPath(env: Environment, checkout: string, name: string): string {
  return path.resolve(checkout, readGit(env, checkout, ['rev-parse', '--git-path', name]).trimEnd());
}
