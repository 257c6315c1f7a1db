import type { Written } from '../agents/repos.ts';
import { preview, shellWord } from '../platform/text.ts';
import type { Recalled, Recollection } from './recall.ts';
import type { Reflection } from './reflection.ts';

// The text forms that the CLI, the MCP tools and the hooks share.

/** The line under a shortened text, with a command that runs as it stands. */
export function fetchMarker({ repo, id, archived_at }: Reflection): string {
  const shelf = archived_at ? ' --include-archives' : '';
  return `  ↳ truncated -- full text: \`legion recall --repo ${shellWord(repo)} --id ${id}${shelf}\``;
}

function entry(note: Recalled, label: string, marked: boolean): string[] {
  return [
    `- ${label}${note.text} (id: ${note.id}, score: ${note.score.toFixed(2)})`,
    ...(marked && note.truncated ? [fetchMarker(note)] : []),
    ...note.links.map(
      (link) => `  ↳ ${link.role}: [${link.repo}] ${preview(link.card, 200)} (id: ${link.id})`,
    ),
  ];
}

function list(heading: string, lines: string[]): string {
  return lines.length > 0 ? [heading, ...lines].join('\n') : '';
}

/** A preview ends in `...` and needs no marker; a tier ends on a full stop and does. */
export function renderRecall(
  { repo, reflections }: Recollection,
  input: { preview?: number | undefined },
): string {
  const lines = reflections.flatMap((note) => entry(note, '', input.preview === undefined));
  return list(`[Legion] Relevant reflections for ${repo}:`, lines);
}

export function renderConsult({ reflections }: Recollection): string {
  return list(
    '[Legion] Cross-repo reflections:',
    reflections.flatMap((note) => entry(note, `[${note.repo}] `, true)),
  );
}

export function renderWritten({ stored }: Written): string {
  return stored.map(({ id }) => id).join('\n');
}

export function renderBoost({ id, recall_count }: { id: string; recall_count: number }): string {
  return `boosted ${id} (recalled ${recall_count}x)`;
}
