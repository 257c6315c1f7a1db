import type { Context } from '../operation/context.ts';
import { localSource } from './local.ts';
import { githubSlugOf } from './mirror-rows.ts';
import type { WorkSource } from './source.ts';

/** The work source that serves a repo. */
export async function openSource(context: Context, repo: string): Promise<WorkSource> {
  const slug = githubSlugOf(context, repo);
  if (slug === null) return localSource(context, repo);
  // Loaded on use, so that a repo with local issues never pays for Octokit.
  const { githubSource } = await import('./github/source.ts');
  return githubSource(context, slug);
}
