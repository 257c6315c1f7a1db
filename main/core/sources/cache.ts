import type { Core } from '../operation/context.ts';
import { selectLocal } from './local-rows.ts';
import type { Outline } from './outline.ts';
import type { Issue } from './source.ts';

// Issues as the store last knew them. The briefing and the board read these, and never wait for a source.
// Hooks load this file, so it must not import the Markdown parser or a source's client.

export interface KnownIssue extends Issue {
  repo: string;
  /** Its source's slug. */
  slug: string;
  outline: Outline;
  /** The open pull requests that say they close it. */
  pulls: { number: number; url: string }[];
}

export interface SourceState {
  repo: string;
  kind: 'local' | 'github';
  slug: string;
  /** When a remote source last answered. Null for a local one, and before the first answer. */
  refreshed_at: string | null;
  /** Why its last refresh failed. Then what is known of it is stale. */
  error: string | null;
}

/** A repo's open issues and those closed since `closedSince`, without their bodies. */
export function knownIssues(core: Core, repo: string, closedSince: string | null = null): KnownIssue[] {
  const clauses = "WHERE repo = @repo AND (state = 'open' OR closed_at >= @closedSince)";
  return selectLocal(core, clauses, { repo, closedSince }, false).map((issue) => ({
    ...issue,
    slug: repo,
    pulls: [],
  }));
}

/** One issue with its body, whichever state it is in. */
export function knownIssue(core: Core, repo: string, number: number): KnownIssue | undefined {
  const [issue] = selectLocal(core, 'WHERE repo = @repo AND number = @number', { repo, number });
  return issue && { ...issue, slug: repo, pulls: [] };
}

export function sourceState(_core: Core, repo: string): SourceState {
  return { repo, kind: 'local', slug: repo, refreshed_at: null, error: null };
}
