import path from 'node:path';
import type { Config } from '../platform/config.ts';
import { LegionError } from '../platform/errors.ts';
import { readTextIfExists } from '../platform/files.ts';
import { isSlug, parseRemote } from '../platform/github.ts';
import { isObject, type JsonObject } from '../platform/jsonl.ts';
import { readOrLastGood } from '../platform/last-good.ts';
import { parseToml } from '../platform/toml.ts';
import { addressOf, isSameName, nameProblem, OPERATOR } from './names.ts';
import { DEFAULT_POLICY, parsePolicy, type RepoPolicy } from './repo-policy.ts';

/** One `[[repos]]` entry of watch.toml. */
export interface WatchedRepo {
  name: string;
  workdir: string;
  /** The persona that owns the repo, when it is not the repo's own name. */
  agent: string | null;
  broadcast_tags: string[];
  /** The `owner/repo` on GitHub that holds its issues. Null when they are local. */
  github: string | null;
  policy: RepoPolicy;
  /** Whether it is indexed in the background, and whether that may run its build scripts. Absent for `auto`. */
  index?: 'trusted' | 'manual';
}

const lastRead = new WeakMap<Config['paths'], { source: string; repos: readonly WatchedRepo[] }>();
const lastProblem = new WeakMap<Config['paths'], string | null>();

/** The repos, from the file's last good version while it is broken. */
export function readWatchedRepos({ paths }: Config): readonly WatchedRepo[] {
  // One briefing or board asks many times, so the file is read each time and parsed only when it has changed.
  const { value, problem } = readOrLastGood(paths, paths.watchToml, (source) => {
    const last = lastRead.get(paths);
    if (last?.source === source) return last.repos;
    const repos = parseWatchedRepos(source, paths.watchToml);
    lastRead.set(paths, { source, repos });
    return repos;
  });
  lastProblem.set(paths, problem);
  return value;
}

export function watchedRepo(config: Config, repo: string): WatchedRepo | undefined {
  return readWatchedRepos(config).find(({ name }) => isSameName(name, repo));
}

export function policyOf(config: Config, repo: string): RepoPolicy {
  return watchedRepo(config, repo)?.policy ?? DEFAULT_POLICY;
}

/** What was wrong with the file when this host last read it, if it fell back on the last good version. */
export function watchFileProblem({ paths }: Config): string | null {
  return lastProblem.get(paths) ?? null;
}

/** The repos as the file has them now, for whoever is about to edit it. */
export function readReposToEdit({ paths }: Config): readonly WatchedRepo[] {
  return parseWatchedRepos(readTextIfExists(paths.watchToml) ?? '', paths.watchToml);
}

/** Checked by hand, not with zod, because hooks read this file. */
export function parseWatchedRepos(source: string, file: string): WatchedRepo[] {
  const { repos = [] } = parseToml(source, file);
  if (!Array.isArray(repos)) {
    throw new LegionError('BadConfig', `${file}: write each repo under [[repos]], with double brackets.`);
  }
  const seen = new Set<string>();
  return repos.map((entry, index) => {
    const bad = (problem: string) =>
      new LegionError('BadConfig', `${file}: [[repos]] entry ${index + 1} ${problem}. Mend that entry.`);
    const keys = isObject(entry) ? entry : {};
    const { name, workdir, agent = null, broadcast_tags = [] } = keys;
    if (typeof name !== 'string') throw bad('needs name = "...", with the key in lower case');
    if (typeof workdir !== 'string') throw bad('needs workdir = "...", with the key in lower case');
    // TOML reads the `\t` of "C:\temp" as a tab, without a word.
    if (/^[A-Za-z]:.*[\b\t\n\f\r]/s.test(workdir))
      throw bad(`has a workdir in which a backslash was read as an escape. Write it in single quotes`);
    if (!path.isAbsolute(workdir)) throw bad(`has the workdir "${workdir}", which is not a full path`);
    if (agent !== null && typeof agent !== 'string') throw bad('has an agent that is not a string');
    if (!isTagList(broadcast_tags)) throw bad('needs broadcast_tags to be a list of group names');
    for (const value of [name, agent ?? name]) {
      const problem = nameProblem(value);
      if (problem) throw bad(`has the name "${value}", which ${problem}`);
    }
    if (seen.has(addressOf(name))) throw bad(`repeats the name "${name}"`);
    seen.add(addressOf(name));
    return {
      name,
      workdir,
      agent,
      broadcast_tags,
      github: githubOf(keys, bad),
      policy: parsePolicy(keys, bad),
      ...indexModeOf(keys, bad),
    };
  });
}

function indexModeOf(
  { index = 'auto' }: JsonObject,
  bad: (problem: string) => Error,
): Pick<WatchedRepo, 'index'> {
  const mode = typeof index === 'string' && index.toLowerCase();
  if (mode === 'trusted' || mode === 'manual') return { index: mode };
  if (mode === 'auto') return {};
  throw bad('needs index to be "auto", "trusted" or "manual"');
}

function githubOf({ github, worksource }: JsonObject, bad: (problem: string) => Error): string | null {
  if (worksource === 'local' || (worksource === undefined && github === undefined)) return null;
  if (worksource !== undefined && worksource !== 'github')
    throw bad('has a worksource that is neither "github" nor "local"');
  if (typeof github === 'string' && isSlug(github)) return github;
  // The value is not repeated, because a pasted URL can hold a token.
  const pasted = typeof github === 'string' && parseRemote(github);
  throw bad(pasted ? `needs github = "${pasted.slug}", not a URL` : 'needs github = "owner/repo"');
}

function isTagList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((tag) => typeof tag === 'string' && addressOf(tag) !== OPERATOR);
}
