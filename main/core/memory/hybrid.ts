import { askMeaning } from '../meaning/ask.ts';
import type { Scope } from '../meaning/question.ts';
import type { Context, Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { plural } from '../platform/text.ts';
import { blend, type Candidate, rankByCosine, type Score } from './rank.ts';
import { selectReflections } from './reflection.ts';
import { bestMatches, type Hit, search, searchTermsOf } from './search.ts';

/** How many candidates keywords and meaning each put forward, so that a note that is good on both has both parts. */
const POOL = 200;

/** The best notes for any text, by keywords and meaning together. Without a model, by keywords. */
export async function hybridSearch(
  context: Context,
  query: string,
  scope: Scope,
  limit: number,
): Promise<Hit[]> {
  const terms = searchTermsOf(context, query);
  // The model reads nothing in a query of only symbols, which is found as it stands.
  if (!terms) return search(context, query, scope, limit);
  const pool = Math.max(POOL, 2 * limit);
  let found: Map<number, number> | undefined;
  const matches = () => {
    found ??= new Map(bestMatches(context, terms, scope, pool).map(({ seq, bm25 }) => [seq, bm25]));
    return found;
  };

  const answer = await askMeaning(context, { text: query, scope, nearest: pool }, () => [
    ...matches().keys(),
  ]);
  if ('problem' in answer && !answer.missing)
    context.notice(`This search is by keyword only. ${answer.problem}`);
  const cosines = new Map('cosines' in answer ? answer.cosines : []);
  if ('pending' in answer) tellOfBacklog(context, answer.pending);
  const ranked = blend(candidatesOf(context, matches(), cosines), context.clock());
  return notesOf(context, ranked.slice(0, limit));
}

/** The notes nearest in meaning. It has nothing to fall back on, so it fails without a model. */
export async function cosineSearch(
  context: Context,
  text: string,
  scope: Scope,
  { limit, least = -1, except }: { limit: number; least?: number | undefined; except?: number },
): Promise<Hit[]> {
  if (text.trim() === '') return [];
  const answer = await askMeaning(context, { text, scope, nearest: Math.max(POOL, 2 * limit) });
  if ('problem' in answer) throw new LegionError('NoModel', answer.problem);
  tellOfBacklog(context, answer.pending);
  const cosines = new Map(answer.cosines.filter(([seq, cosine]) => seq !== except && cosine >= least));
  return notesOf(
    context,
    rankByCosine(candidatesOf(context, new Map(), cosines), context.clock()).slice(0, limit),
  );
}

/** A few may arrive while a search runs, which is no news. */
function tellOfBacklog({ notice }: Context, pending: number): void {
  if (pending > 10)
    notice(
      `${plural(pending, 'note')} can be found only by keyword so far. The daemon embeds them, and so does \`legion backfill\`.`,
    );
}

function candidatesOf(
  { store }: Core,
  matches: Map<number, number>,
  cosines: Map<number, number>,
): Candidate[] {
  const seqs = [...new Set([...matches.keys(), ...cosines.keys()])];
  const boosted = store.all<Pick<Candidate, 'seq' | 'recall_count' | 'last_recalled_at'>>(
    `SELECT seq, count AS recall_count, last_at AS last_recalled_at FROM boost_totals
     WHERE seq IN (SELECT value FROM json_each(@seqs))`,
    { seqs: JSON.stringify(seqs) },
  );
  const boosts = new Map(boosted.map((row) => [row.seq, row]));
  return seqs.map((seq) => ({
    ...(boosts.get(seq) ?? { seq, recall_count: 0, last_recalled_at: null }),
    bm25: matches.get(seq) ?? 0,
    cosine: cosines.get(seq) ?? null,
  }));
}

function notesOf(core: Core, ranked: readonly (Score & { seq: number })[]): Hit[] {
  return ranked.flatMap((score) =>
    selectReflections(core, 'WHERE r.seq = @seq', { seq: score.seq }).map((note) => ({ ...note, ...score })),
  );
}
