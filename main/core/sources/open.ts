import type { Context } from '../operation/context.ts';
import { localSource } from './local.ts';
import type { WorkSource } from './source.ts';

/** The work source that serves a repo. */
export async function openSource(context: Context, repo: string): Promise<WorkSource> {
  return localSource(context, repo);
}
