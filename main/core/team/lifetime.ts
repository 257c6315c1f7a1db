import type { Draft } from '../memory/draft.ts';
import { IDENTITY } from '../memory/reflection.ts';
import { DAY, stamp } from '../platform/clock.ts';

/** Of a post that expires. */
export const LONGEST_LIFE = 14 * DAY;

/** When a post leaves the bullpen, or null for never. It stays searchable either way. */
export function expiryOf(
  { text, domain, tags }: Pick<Draft, 'text' | 'domain' | 'tags'>,
  now: Date,
): string | null {
  const tagged = (...names: string[]) => tags.some((tag) => names.includes(tag.toLowerCase()));
  if (domain === IDENTITY || tagged('doctrine')) return null;
  if (tagged('design', 'architecture')) return stamp(now, LONGEST_LIFE);
  return stamp(now, (text.startsWith('@') ? 7 : 2) * DAY);
}
