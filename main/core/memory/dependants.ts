/** The facts that mean nothing without a reflection, and the columns that name it. */
export const DEPENDANTS: Readonly<Record<string, readonly string[]>> = {
  boosts: ['reflection_id'],
  decision_links: ['post_id', 'decision_id'],
  resolutions: ['post_id'],
  retired_asks: ['ask_id'],
};
