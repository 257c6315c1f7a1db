import type { Core } from '../../operation/context.ts';
import type { Client } from './client.ts';

/** One repo on GitHub, and the store that mirrors it. */
export interface Remote extends Core {
  client: Client;
  /** As watch.toml spells it. */
  slug: string;
  notice(text: string): void;
}

/** The address of the repo's issues, or of `path` under them. */
export function issuesUrl({ client, slug }: Remote, path = '', query: Record<string, unknown> = {}): string {
  return client.address(`/repos/${slug}/issues${path}`, query);
}
