export const TIERS = ['card', 'gist', 'full'] as const;
export type Tier = (typeof TIERS)[number];

/** The first sentence or line. */
export function card(text: string): string {
  const end = /(?<=[.!?]) |(?<=[。！？])|\n/.exec(text);
  return end ? text.slice(0, end.index) : text;
}

/** The first paragraph. */
export function gist(text: string): string {
  return text.split(/\n[ \t]*\n/, 1)[0] ?? text;
}

export function atTier(text: string, tier: Tier): string {
  return { card, gist, full: () => text }[tier](text);
}
