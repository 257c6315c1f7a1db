/** The most that one listing gives. */
export const MAX_LIMIT = 10_000;

/** What to advise when a listing was cut at `limit`. */
export function wayToMore(limit: number): string {
  return limit < MAX_LIMIT ? 'Raise --limit, or add a filter.' : 'Add a filter to see the rest.';
}
