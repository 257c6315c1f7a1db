import { flag } from '../../main/core/operation/fields.ts';
import { renderNow } from '../../main/core/overview/now.ts';
import { overviewOperations as operations } from '../../main/core/overview/operations.ts';
import type { HealthItem, WorkItem } from '../../main/core/overview/status.ts';
import type { Surface } from '../../main/core/overview/surface.ts';
import { age, utcDate } from '../../main/core/platform/clock.ts';
import { firstLine, preview } from '../../main/core/platform/text.ts';
import { teamOperations } from '../../main/core/team/operations.ts';
import type { StatusItem } from '../../main/core/team/status.ts';
import { taskEntry } from '../../main/core/team/tasks.ts';
import { verb } from '../command.ts';

export const commands = [
  verb({
    name: 'status',
    summary: "Show this repo's work, what the team needs from it, and what changed in the last 8 hours",
    about: 'SESSION HEALTH lists its wakes of that time that failed, timed out or produced nothing.',
    examples: ['legion status --repo api'],
    operation: operations['overview.status'],
    json: ({ repo, needs, changes, work, tasks }) => ({
      repo,
      tasks,
      blocked: work.filter(({ category }) => category === 'BLOCKED').length,
      team_needs: needs.length,
      what_changed: changes.length,
    }),
    text({ repo, needs, changes, work, health }, _flags, { core }) {
      const sections = [
        ...section('YOUR WORK:', work.slice(0, 10), core.clock()),
        ...section('TEAM NEEDS YOU:', needs, core.clock()),
        ...section('WHAT CHANGED:', changes, core.clock()),
        ...section('SESSION HEALTH:', health, core.clock()),
      ];
      return [
        `[Legion] Status for ${repo}:`,
        ...(sections.length > 0 ? sections : ['All clear: nothing needs you, and nothing changed.']),
      ].join('\n');
    },
  }),
  verb({
    name: 'needs',
    summary: 'Show open asks, and the mentions, reviews and blockers of the last 24 hours',
    examples: ['legion needs --repo api'],
    operation: teamOperations['team.needs'],
    text: ({ repo, needs }, _flags, { core }) =>
      section(`[Legion] Team needs (${repo}):`, needs, core.clock()).join('\n'),
  }),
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

function renderSurface({ repo, posts, high_value, chains, tasks }: Surface): string {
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
    ...tasks.map(taskEntry),
  ];
  return lines.length > 0 ? [`[Synapse] For ${repo}:`, ...lines].join('\n') : '';
}

function section(
  heading: string,
  items: readonly (StatusItem | WorkItem | HealthItem)[],
  now: Date,
): string[] {
  const lines = items.map(
    ({ category, text, repo, created_at }) =>
      `  [${category}] ${preview(text, 120)}  (from: ${repo}, ${age(created_at, now)})`,
  );
  return lines.length > 0 ? [heading, ...lines] : [];
}
