import fs from 'node:fs';
import path from 'node:path';
import { resolveRepo } from '../../agents/repos.ts';
import { folderOf } from '../../memory/identity/vault.ts';
import type { Context } from '../../operation/context.ts';
import { LegionError } from '../../platform/errors.ts';
import { findCheckout, runGit } from '../../platform/git.ts';
import { preview } from '../../platform/text.ts';
import { langAffectedBy } from '../indexing/languages.ts';
import { recordOf } from '../indexing/records.ts';
import { callersFolder, worktreeFinder } from '../scope.ts';
import type { Origin } from './ask.ts';
import { isAsIndexed, noteChanged } from './changed.ts';
import { type FileDiff, readDiff, sideOf, touchedBy } from './diff.ts';
import { type Mention, reflectionsNaming } from './lessons.ts';
import { describedIn, type Place } from './lookup.ts';
import { readIndex } from './open.ts';
import type { ImpactInput } from './schemas.ts';
import { tellFreshness } from './tell.ts';

const HIGH = 50;
const MAX_REFLECTIONS = 5;

interface Touched {
  /** As SCIP names it. */
  symbol: string;
  refs_count: number;
  def_location: Place & Origin;
  name: string;
  kind: string;
  high: boolean;
}

export interface Impact {
  /** The most referenced first. */
  symbols: Touched[];
  reflections: Mention[];
}

export async function impactOf(context: Context, input: ImpactInput): Promise<Impact> {
  const repo = resolveRepo(context, input.repo);
  const folder = fs.realpathSync(folderOf(context, repo));
  const threshold = highThreshold(context);
  const diffs = readDiff(input.diff ?? uncommittedChanges(context, folder));
  // git's paths start at the top of the clone, and a repo may be a folder inside one.
  const top = findCheckout(context.config.env, folder)?.top ?? folder;
  const prefix = `${path.relative(top, folder).replaceAll(path.sep, '/')}/`;
  for (const side of diffs.flatMap(({ before, after }) => [before, after]))
    if (side.path?.startsWith(prefix)) side.path = side.path.slice(prefix.length);

  const touched = diffs.flatMap((diff) => touchedIn(context, repo, folder, diff));
  const symbols = [...new Map(touched.toReversed().map((one) => [one.symbol, one])).values()]
    .reverse()
    .map((one) => ({ ...one, high: one.refs_count >= threshold }))
    .sort((a, b) => b.refs_count - a.refs_count);
  await tellFreshness(context, repo, { isEmpty: symbols.length === 0 });
  if (symbols.length === 0)
    context.notice(diffs.length > 0 ? 'The diff touches no indexed symbol.' : 'The diff is empty.');
  const files = [
    ...new Set(diffs.flatMap(({ before, after }) => [before.path ?? [], after.path ?? []].flat())),
  ];
  const named = { files, symbols: symbols.map(({ name }) => name) };
  return { symbols, reflections: reflectionsNaming(context, repo, named, MAX_REFLECTIONS) };
}

/** The index may be from before the change or after it, so the file on disk says which line numbers to go by. */
function touchedIn(context: Context, repo: string, folder: string, diff: FileDiff): Omit<Touched, 'high'>[] {
  const paths = [diff.after.path ?? [], diff.before.path ?? []].flat();
  const lang = paths.map(langAffectedBy).find(Boolean);
  const record = lang && recordOf(context, repo, lang);
  if (!record) return [];
  const found = readIndex(context, record, (db) => {
    const file = paths.find((one) => db.get('SELECT 1 FROM files WHERE path = @one', { one }));
    if (!file) return [];
    const isCurrent = isAsIndexed(db, folder, file);
    if (!isCurrent) noteChanged(context, repo, [lang]);
    const side = isCurrent ? sideOf(fs.readFileSync(path.join(folder, file), 'utf8'), diff) : diff.before;
    return touchedBy(describedIn(db, file), side);
  });
  return (found ?? []).map(({ symbol, refs_count, file, line, column, name, kind }) => {
    return { symbol, refs_count, def_location: { file, line, column, repo, lang }, name, kind };
  });
}

function uncommittedChanges(context: Context, folder: string): string {
  const cwd = worktreeFinder(context, callersFolder(context))(folder) ?? folder;
  const plain = ['--no-ext-diff', '--no-textconv', '--no-color', '--src-prefix=a/', '--dst-prefix=b/'];
  const { ok, stdout, stderr } = runGit(['diff', ...plain, 'HEAD', '--', '.'], {
    env: context.config.env,
    cwd,
  });
  if (ok) return stdout;
  throw new LegionError(
    'InvalidInput',
    `git has no changes to show in ${cwd}: ${preview(stderr, 200)}. Name a diff with --diff.`,
  );
}

function highThreshold({ config, notice }: Context): number {
  const given = config.env.LEGION_IMPACT_HIGH_THRESHOLD?.trim();
  if (given && /^\d+$/.test(given)) return Number(given);
  if (given) notice(`LEGION_IMPACT_HIGH_THRESHOLD is not a whole number, so ${HIGH} is used.`);
  return HIGH;
}
