import type { Core } from '../../operation/context.ts';
import { stamp } from '../../platform/clock.ts';
import { toFailure } from '../../platform/errors.ts';
import type { SourceState } from '../cache.ts';
import type { RefreshOptions } from '../refresh.ts';
import { catchUp } from './catch-up.ts';
import { Client } from './client.ts';
import { explained } from './faults.ts';

/** Refreshes one repo after another, as GitHub asks. One that fails keeps its rows, and its state says why. */
export async function refreshMirrors(
  core: Core,
  slugs: readonly string[],
  { thorough = false, signal }: RefreshOptions,
): Promise<void> {
  let client: Client | undefined;
  for (const slug of slugs) {
    const startedAt = stamp(core.clock());
    let error: string | null = null;
    try {
      client ??= new Client(core, signal);
      const remote = { ...core, client, slug, notice() {} };
      await explained(`refresh the issues of ${slug}`, () => catchUp(remote, thorough));
    } catch (cause) {
      if (signal?.aborted) return;
      error = toFailure(cause).message;
    }
    recordOutcome(core, slug, startedAt, error);
  }
}

function recordOutcome({ store, clock }: Core, slug: string, startedAt: string, error: string | null): void {
  store.write((tx) => {
    const sql = 'SELECT refreshed_at, error FROM source_states WHERE slug = lower(@slug)';
    const before = store.get<Pick<SourceState, 'refreshed_at' | 'error'>>(sql, { slug });
    const [last, now] = [before?.refreshed_at ?? null, stamp(clock())];
    // Another refresh succeeded while this one hung.
    if (error !== null && last !== null && last > startedAt && last <= now) return;
    tx.run(
      `INSERT INTO source_states (slug, refreshed_at, error) VALUES (lower(@slug), @at, @error)
       ON CONFLICT DO UPDATE SET refreshed_at = @at, error = @error`,
      { slug, at: error === null ? now : last, error },
    );
    // A later time alone is not worth redrawing every board for.
    if (error !== (before?.error ?? null) || (error === null && last === null))
      tx.changed('source_states', slug.toLowerCase());
  });
}
