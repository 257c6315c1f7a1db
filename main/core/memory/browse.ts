import { canonicalRepo } from '../agents/repos.ts';
import type { Scope } from '../meaning/question.ts';
import type { Context } from '../operation/context.ts';
import { ALL_TIME } from '../platform/dates.ts';
import { cut } from '../platform/text.ts';
import { hybridSearch } from './hybrid.ts';
import { present, type Recalled } from './recall.ts';
import { type Reflection, requireReflection, selectReflections } from './reflection.ts';
import type { BrowseInput, IdInput } from './schemas.ts';
import { type Hit, inScope } from './search.ts';

export interface MemoryPage {
  /** Hits when there is a query, else the newest first. Each text is a preview. */
  reflections: (Reflection | Hit)[];
  /** Whether a larger `limit` would bring more. */
  more: boolean;
}

const PREVIEW = 400;
/** A domain is not in the index, so a search within one looks through this many hits. */
const DOMAIN_SEARCH_DEPTH = 2000;

/** The Memory view's list, across repos or within one. */
export async function browse(context: Context, input: BrowseInput): Promise<MemoryPage> {
  const repo = input.repo === undefined ? null : canonicalRepo(context, input.repo);
  const scope: Scope = { repo, shelf: input.archives ? 'archived' : 'hot', range: ALL_TIME };
  const domain = input.domain?.toLowerCase() ?? null;
  const limit = input.limit + 1;
  const found = input.context?.trim()
    ? (await hybridSearch(context, input.context, scope, domain ? DOMAIN_SEARCH_DEPTH : limit)).filter(
        (hit) => domain === null || hit.domain === domain,
      )
    : selectReflections(
        context,
        `WHERE ${inScope(scope)} AND ${domain ? 'r.domain = @domain' : input.archives ? 'true' : "r.audience = 'self'"}
         ORDER BY r.created_at DESC, r.seq DESC LIMIT @limit`,
        { repo, domain, limit, ...ALL_TIME },
      );
  const reflections = found.slice(0, input.limit).map((note) => ({ ...note, text: cut(note.text, PREVIEW) }));
  return { reflections, more: found.length > input.limit };
}

/** One reflection, whole, from any repo or shelf. */
export function view(context: Context, { id }: IdInput): Recalled {
  return present(context, requireReflection(context, id), {});
}

/** The domains in use, in name order. */
export function domains({ store }: Context): string[] {
  return store.column<string>(
    'SELECT DISTINCT domain FROM reflections WHERE domain IS NOT NULL ORDER BY domain',
  );
}
