import type { Scope } from '../meaning/question.ts';
import type { Core } from '../operation/context.ts';
import { inRange, isBounded } from '../platform/dates.ts';
import { head } from '../platform/text.ts';
import { blend, GAIN_PER_BOOST, type Score } from './rank.ts';
import { type Reflection, selectReflections } from './reflection.ts';
import { ARCHIVED_TOKEN, repoToken } from './search-index.ts';
import { queryTerms } from './terms.ts';

export type Hit = Reflection & Score;

/** Each term costs a pass over the notes that have it, and the rarest say the most. */
const MAX_TERMS = 16;
/** Only this many terms of a pasted log are weighed at all. */
const MAX_WEIGHED = 300;
/** And only this many of its characters are read for them. */
const MAX_QUERY = 100_000;
/** Looking for text as it stands can cost its length times the note's. */
const MAX_LITERAL = 100;
/** Counting a term's notes stops here: it is common either way. */
export const COMMON = 2000;

/** The best keyword matches for any text, boosts included. The text is never read as query syntax. */
export function search(core: Core, query: string, scope: Scope, limit: number): Hit[] {
  const terms = searchTermsOf(core, query);
  return terms ? searchTerms(core, terms, scope, limit) : searchLiterally(core, query, scope, limit);
}

/** Null for a query that has no words. */
export function searchTermsOf(core: Core, query: string): string[] | null {
  const terms = queryTerms(head(query.trim(), MAX_QUERY));
  if (terms.length === 0) return null;
  return terms.length > MAX_TERMS ? rarest(weighTerms(core, terms)).map(({ term }) => term) : terms;
}

export interface WeighedTerm {
  term: string;
  /** How many notes have it, up to `COMMON`. */
  notes: number;
}

export function weighTerms({ store }: Core, terms: readonly string[]): WeighedTerm[] {
  const sql = `SELECT count(*) FROM (SELECT 1 FROM reflection_index WHERE reflection_index MATCH @match LIMIT ${COMMON})`;
  return terms
    .slice(0, MAX_WEIGHED)
    .map((term) => ({ term, notes: store.number(sql, { match: anyOf([term]) }) }));
}

/** The rarest of the terms that some note has. */
export function rarest(terms: readonly WeighedTerm[]): WeighedTerm[] {
  return terms
    .filter(({ notes }) => notes > 0)
    .sort((a, b) => a.notes - b.notes)
    .slice(0, MAX_TERMS);
}

export function hasTerm({ store }: Core, seq: number, term: string): boolean {
  const sql =
    'SELECT 1 FROM reflection_index WHERE reflection_index MATCH @match AND rowid = CAST(@seq AS INTEGER)';
  return store.number(sql, { match: anyOf([term]), seq }) === 1;
}

/** By their undecayed score, which is an upper bound of the real one. */
export function bestMatches({ store }: Core, terms: readonly string[], scope: Scope, pool: number) {
  if (terms.length === 0) return [];
  const dated = isBounded(scope.range)
    ? `AND +f.rowid IN (SELECT seq FROM reflections WHERE ${inRange('created_at')}${scope.repo ? ' AND repo = @repo' : ''})`
    : '';
  return store.all<{ seq: number; bm25: number; boosts: number }>(
    `SELECT f.rowid AS seq, -bm25(reflection_index, 1, 0) AS bm25, coalesce(b.count, 0) AS boosts
     FROM reflection_index f LEFT JOIN boost_totals b ON b.seq = f.rowid
     WHERE reflection_index MATCH @match ${dated}
     ORDER BY bm25(reflection_index, 1, 0) * (1 + ${GAIN_PER_BOOST} * boosts), f.rowid DESC
     LIMIT @pool`,
    { match: matchFor(terms, scope), repo: scope.repo, ...scope.range, pool },
  );
}

export function searchTerms(core: Core, terms: readonly string[], scope: Scope, limit: number): Hit[] {
  // The pool grows while its last could still win.
  for (let pool = limit * 2 + 20; ; pool *= 4) {
    const found = bestMatches(core, terms, scope, pool);
    const notes = found.flatMap(({ seq, bm25 }) =>
      selectReflections(core, 'WHERE r.seq = @seq', { seq }).map((note) => ({ note, bm25 })),
    );
    const hits = rankNotes(core, notes).slice(0, limit);
    const [last, weakest] = [found[pool - 1], hits.at(-1)];
    if (!last || !weakest) return hits;
    const toBeat = (found.find(({ seq }) => seq === weakest.seq)?.bm25 ?? 0) * weakest.multiplier;
    if (last.bm25 * (1 + GAIN_PER_BOOST * last.boosts) <= toBeat) return hits;
  }
}

function rankNotes({ clock }: Core, found: readonly { note: Reflection; bm25: number }[]): Hit[] {
  const notes = new Map(found.map(({ note }) => [note.seq, note]));
  const candidates = found.map(({ note, bm25 }) => ({ ...note, bm25, cosine: null }));
  return blend(candidates, clock()).map((score) => ({ ...(notes.get(score.seq) as Reflection), ...score }));
}

/** Terms hold only letters, digits, `+` and `#`, so quotes make each a plain string to FTS5. */
function anyOf(terms: readonly string[]): string {
  return `(${terms.map((term) => `"${term}"`).join(' OR ')})`;
}

function matchFor(terms: readonly string[], { repo, shelf }: Scope): string {
  const inRepo = repo ? ` AND "${repoToken(repo)}"` : '';
  const onShelf = { hot: ` NOT "${ARCHIVED_TOKEN}"`, archived: ` AND "${ARCHIVED_TOKEN}"`, both: '' }[shelf];
  return anyOf(terms) + inRepo + onShelf;
}

/** The SQL test for a scope, over `r`. Bind `@repo` and the range. */
export function inScope({ repo, shelf }: Scope): string {
  const onShelf = { hot: 'r.archived_at IS NULL', archived: 'r.archived_at IS NOT NULL', both: 'true' }[
    shelf
  ];
  return `${repo ? 'r.repo = @repo AND ' : ''}${onShelf} AND ${inRange('r.created_at')}`;
}

/** A query of only symbols, such as `??=`, has no terms, so it is looked for as it stands. */
function searchLiterally(core: Core, given: string, scope: Scope, limit: number): Hit[] {
  const query = head(given.trim(), MAX_LITERAL);
  if (query === '') return [];
  const notes = selectReflections(
    core,
    `WHERE ${inScope(scope)} AND instr(r.text, @query) ORDER BY b.count DESC, r.seq DESC LIMIT @limit`,
    { query, limit, repo: scope.repo, ...scope.range },
  );
  return rankNotes(
    core,
    notes.map((note) => ({ note, bm25: 1 })),
  );
}
