import type { Need } from '../core/overview/needs-you.ts';
import { cut } from '../core/platform/text.ts';

/** What one notification says, and the place that a click on it opens. */
export interface News {
  title: string;
  body: string;
  to: string;
}

type Item = Pick<Need, 'id' | 'headline' | 'summary'>;

const HEADLINES_SHOWN = 3;

/** One notification for all that came together. It opens the first of them. */
export function newsOf(items: readonly Item[]): News | null {
  const [first] = items;
  if (!first) return null;
  const to = `#/needs-you/${first.id}`;
  if (items.length === 1) return { title: cut(first.headline, 100), body: plain(first.summary), to };
  const headlines = [...new Set(items.map(({ headline }) => cut(headline, 100)))];
  const more = headlines.length > HEADLINES_SHOWN ? ['and more'] : [];
  const body = plain([...headlines.slice(0, HEADLINES_SHOWN), ...more].join('\n'));
  return { title: `${items.length} new items need you`, body, to };
}

/** Some Linux desktops read a body as markup, and others would show an escape as it is written. */
function plain(text: string): string {
  return text.replaceAll('<', '‹').replaceAll('>', '›');
}
