import { isSameName } from '../../agents/names.ts';
import { personaOf } from '../../agents/personas.ts';
import { canonicalRepo, resolveRepo } from '../../agents/repos.ts';
import type { Context } from '../../operation/context.ts';
import { parseInput } from '../../operation/input.ts';
import { LegionError } from '../../platform/errors.ts';
import { splitList } from '../../platform/text.ts';
import { consult } from '../recall.ts';
import * as memory from '../schemas.ts';
import { type Claimed, claimedIn } from './claimed.ts';
import type { GatherInput } from './schemas.ts';

/** What an agent writes its identity from: what it has said of itself, and what others have said of it. */
export interface Gathered {
  repo: string;
  vault_repo: string;
  bylines: string[];
  claimed: Claimed[];
  given: { id: string; repo: string; text: string; score: number }[];
}

/** More is fetched than is kept, because the best matches are often the agent's own. */
const FETCHED = 45;
const KEPT = 15;

export async function gather(context: Context, input: GatherInput): Promise<Gathered> {
  const repo = resolveRepo(context, input.repo);
  const vault_repo = canonicalRepo(context, input['vault-repo']);
  const bylines = splitList(input.byline);
  if (bylines.length === 0)
    throw new LegionError('Usage', '--byline takes one name or more, separated by commas.');
  const claimed = claimedIn(context, vault_repo, bylines);

  const question = parseInput(memory.consult, { context: [repo, ...bylines].join(' '), limit: FETCHED });
  const { reflections } = await consult(context, question);
  const own = personaOf(context, repo).repos;
  const given = reflections
    .filter((note) => !own.some((name) => isSameName(name, note.repo)))
    .slice(0, KEPT)
    .map(({ id, repo, text, score }) => ({ id, repo, text, score }));
  return { repo, vault_repo, bylines, claimed, given };
}
