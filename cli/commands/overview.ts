import { flag } from '../../main/core/operation/fields.ts';
import { renderNow } from '../../main/core/overview/now.ts';
import { overviewOperations as operations } from '../../main/core/overview/operations.ts';
import type { Surface } from '../../main/core/overview/surface.ts';
import { utcDate } from '../../main/core/platform/clock.ts';
import { firstLine, preview } from '../../main/core/platform/text.ts';
import { verb } from '../command.ts';

export const commands = [
  verb({
    name: 'surface',
    summary: "Show the team's highlights: new posts, the most boosted lessons, growing chains",
    about: 'Posts and chains come from the last 24 hours, unless dates are given.',
    examples: ['legion surface --repo api', 'legion surface --since 7d'],
    operation: operations['overview.surface'],
    text: renderSurface,
  }),
  verb({
    name: 'now',
    summary: 'Show the local date, time and part of the day',
    examples: ['legion now', 'legion now --json'],
    operation: operations['overview.now'],
    display: { banner: flag('The line that opens a briefing, which is also the default') },
    text: renderNow,
  }),
];

function renderSurface({ repo, posts, high_value, chains }: Surface): string {
  const lines = [
    ...posts.map(
      (post) =>
        `- [${post.repo}] posted ${utcDate(post.created_at)}: "${preview(firstLine(post.text), 120)}"${post.domain ? ` (domain: ${post.domain})` : ''}`,
    ),
    ...high_value.map(
      (note) =>
        `- [${note.repo}] high-value${note.domain ? ` [${note.domain}]` : ''}: "${preview(note.text, 120)}" (recalled ${note.recall_count}x)`,
    ),
    ...chains.map(
      (link) =>
        `- Chain extended: ${link.repo}${link.domain ? `/${link.domain}` : ''} (latest: "${preview(link.text, 60)}")`,
    ),
  ];
  return lines.length > 0 ? [`[Synapse] For ${repo}:`, ...lines].join('\n') : '';
}
