import path from 'node:path';
import { messageOf } from '../../platform/errors.ts';
import { isWithin } from '../../platform/files.ts';
import { parseTable, type Table } from '../files/toml-table.ts';
import { claimPattern } from './docs/figures.ts';
import { PANEL } from './files.ts';

const MAX_FACTS = 500;
const DEFAULT_DOCS = ['**/*.md', '!**/{CHANGELOG,CHANGES,HISTORY,Changelog,changelog}.md'];
const DEFAULT_TIMEOUT_SECS = 120;

const GIT_FACTS = ['branch', 'head', 'subject', 'date', 'commits', 'status', 'tag'] as const;
export type GitFact = (typeof GIT_FACTS)[number];

const TAKES = ['first', 'last', 'sum', 'count'] as const;

/** How a value is picked out of a text. */
export interface Picking {
  pattern: string | undefined;
  take: (typeof TAKES)[number];
}

type Measure =
  | { kind: 'git'; asked: GitFact }
  | { kind: 'exists'; path: string }
  | { kind: 'count'; globs: string[]; pattern: string | undefined }
  | ({ kind: 'file'; path: string; field: string | undefined; handWritten: boolean | undefined } & Picking)
  | ({ kind: 'command'; argv: string[]; timeoutSecs: number; isHealthCheck: boolean } & Picking);

export type Fact<Kind = Measure['kind']> = Extract<Measure, { kind: Kind }> & {
  name: string;
  label: string;
  /** Another repo, by name or by path. */
  repo: string | undefined;
  claims: string[];
};

export interface Panel {
  /** Globs for the files that may have spots and claims. */
  docs: string[];
  facts: Fact[];
}

/** The keys that each kind of fact takes beside its own. */
const KEYS = {
  git: [],
  file: ['field', 'pattern', 'take', 'hand_written'],
  exists: [],
  count: ['pattern'],
  command: ['pattern', 'take', 'timeout'],
} as const;
const KINDS = Object.keys(KEYS) as Measure['kind'][];
const COMMON = ['label', 'repo', 'claims'];

export const isPath = (repo: string | undefined) => /^\.|[\\/]/.test(repo ?? '');

export function parsePanel(source: string): Panel {
  const top = parseTable(source, PANEL).only('docs', 'facts');
  const facts = top.named('facts');
  if (facts.length > MAX_FACTS) top.fail('facts', `there are over ${MAX_FACTS}. Remove some.`);
  return {
    docs: globs(top, 'docs') ?? DEFAULT_DOCS,
    facts: facts.map(([name, table]) => parseFact(name, table)),
  };
}

function parseFact(name: string, table: Table): Fact {
  if (!/^\w[\w-]{0,63}$/.test(name))
    table.fail(null, 'a name is up to 64 letters, digits, _ and -. Rename it.');
  table.only(...new Set([...KINDS, ...COMMON, ...Object.values(KEYS).flat()]));
  const [kind, second] = KINDS.filter((key) => key in table.values);
  if (!kind) table.fail(null, `it does not say what to measure. Add one of ${KINDS.join(', ')}.`);
  if (second) table.fail(second, `this fact has ${kind} already. Make it two facts.`);
  const stray = Object.keys(table.values).find((key) => ![kind, ...COMMON, ...KEYS[kind]].includes(key));
  if (stray) table.fail(stray, `it does not go with ${kind}. Remove it.`);
  return {
    ...parseMeasure(kind, table),
    name,
    label: table.text('label') ?? name,
    repo: table.text('repo'),
    claims: (oneOrMore(table, 'claims') ?? []).map((claim) => checkedClaim(table, claim)),
  };
}

function parseMeasure(kind: Measure['kind'], table: Table): Measure {
  const pattern = table.text('pattern');
  if (pattern) compiled(table, 'pattern', () => new RegExp(pattern));
  switch (kind) {
    case 'git':
      return { kind, asked: table.choice(kind, GIT_FACTS) ?? table.missing(kind) };
    case 'exists':
      return { kind, path: inside(table, kind, table.text(kind) ?? '') };
    case 'count':
      return { kind, globs: globs(table, kind) ?? [], pattern };
    case 'file':
      return {
        kind,
        path: inside(table, kind, table.text(kind) ?? ''),
        field: table.text('field'),
        handWritten: table.flag('hand_written'),
        pattern,
        take: table.choice('take', TAKES) ?? 'first',
      };
    case 'command': {
      if (typeof table.values.command === 'string')
        table.fail(kind, 'no shell runs it, so it must be a list of words, as in ["npm", "test"].');
      const argv = table.texts(kind) ?? [];
      if (!argv[0]?.trim()) table.fail(kind, 'it names no program. Write it as in ["npm", "test"].');
      const take = table.choice('take', [...TAKES, 'status']) ?? 'last';
      const timeoutSecs = table.count('timeout', 1, 3600) ?? DEFAULT_TIMEOUT_SECS;
      const isHealthCheck = take === 'status';
      return { kind, argv, timeoutSecs, isHealthCheck, pattern, take: isHealthCheck ? 'last' : take };
    }
  }
}

function oneOrMore(table: Table, key: string): string[] | undefined {
  return typeof table.values[key] === 'string' ? [table.text(key) ?? ''] : table.texts(key);
}

function globs(table: Table, key: string): string[] | undefined {
  return oneOrMore(table, key)?.map((glob) =>
    glob.startsWith('!') ? `!${inside(table, key, glob.slice(1))}` : inside(table, key, glob),
  );
}

function inside(table: Table, key: string, given: string): string {
  const anywhere = path.resolve('repo');
  if (given.trim() && !path.isAbsolute(given) && isWithin(anywhere, path.join(anywhere, given)))
    return path.posix.normalize(given);
  table.fail(key, 'it must be a path inside the repo, from its top. For another repo, add repo = "<name>".');
}

function checkedClaim(table: Table, claim: string): string {
  // With an empty alternative it matches anything, and the match has a place for each group.
  const groups = compiled(table, 'claims', () => new RegExp(`|${claimPattern(claim).source}`)).exec('');
  if (groups?.length === 1) table.fail('claims', 'each must say where the figure stands, as in "{} tests".');
  return claim;
}

function compiled(table: Table, key: string, compile: () => RegExp): RegExp {
  try {
    return compile();
  } catch (error) {
    table.fail(key, `it is not a regular expression (${messageOf(error).split(': ').at(-1)}). Mend it.`);
  }
}
