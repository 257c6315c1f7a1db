import { canonicalRepo } from '../agents/repos.ts';
import { readWatchedRepos } from '../agents/watch-file.ts';
import type { Context, Core } from '../operation/context.ts';
import { type SourceState, sourceState } from './cache.ts';

export interface RefreshOptions {
  /** Also looks now for issues that were deleted or transferred. */
  thorough?: boolean;
  signal?: AbortSignal;
}

/** The states of the watched repos whose issues are on GitHub. */
export function remoteSources(core: Core): SourceState[] {
  return readWatchedRepos(core.config).flatMap(({ name, github }) => (github ? sourceState(core, name) : []));
}

/** Brings the cache of these sources up to date. A failure goes into the state of its source. */
export async function refresh(
  core: Core,
  sources: readonly SourceState[],
  options: RefreshOptions,
): Promise<void> {
  // Two checkouts of one GitHub repo share its mirror.
  const slugs = new Map(
    sources.filter(({ kind }) => kind === 'github').map(({ slug }) => [slug.toLowerCase(), slug]),
  );
  if (slugs.size === 0) return;
  const { refreshMirrors } = await import('./github/refresh.ts');
  await refreshMirrors(core, [...slugs.values()], options);
}

/** Refreshes one repo, or all that are on GitHub, and gives their states afterwards. */
export async function refreshNow(
  context: Context,
  { repo }: { repo?: string | undefined },
): Promise<SourceState[]> {
  const sources =
    repo === undefined ? remoteSources(context) : [sourceState(context, canonicalRepo(context, repo))];
  await refresh(context, sources, { thorough: true });
  return sources.map((source) => sourceState(context, source.repo));
}
