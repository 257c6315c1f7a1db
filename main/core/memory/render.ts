import type { Written } from '../agents/repos.ts';
import { plural, preview, shellWord } from '../platform/text.ts';
import { laterMarker } from './later.ts';
import { KEYWORD_WEIGHT, MEANING_WEIGHT } from './rank.ts';
import type { Recalled, Recollection } from './recall.ts';
import type { Reflection } from './reflection.ts';

/** In place of a repo's name, where a search went through all of them. */
export const ALL_REPOS = '(all)';

// The text forms that the CLI, the MCP tools and the hooks share.

/** The line under a shortened text, with a command that runs as it stands. */
export function fetchMarker({ repo, id, archived_at }: Reflection): string {
  const shelf = archived_at ? ' --include-archives' : '';
  return `  ↳ truncated -- full text: \`legion recall --repo ${shellWord(repo)} --id ${id}${shelf}\``;
}

interface Showing {
  preview?: unknown;
  explain?: unknown;
}

/** A preview ends in `...` and needs no marker; a tier ends on a full stop and does. */
function entry(note: Recalled, label: string, { preview: length, explain }: Showing): string[] {
  return [
    `- ${label}${note.text} (id: ${note.id}, score: ${note.score.toFixed(2)})`,
    ...(explain ? [`  ↳ ${explanation(note)}`] : []),
    ...(length === undefined && note.truncated ? [fetchMarker(note)] : []),
    ...(note.later ? [laterMarker(note.later)] : []),
    ...note.links.map(
      (link) => `  ↳ ${link.role}: [${link.repo}] ${preview(link.card, 200)} (id: ${link.id})`,
    ),
  ];
}

function explanation({
  basis,
  score,
  keyword,
  meaning,
  cosine,
  multiplier,
  decay,
  recall_count,
}: Recalled): string {
  if (!basis) return 'not ranked: listed by id or by age';
  const two = (value: number | null | undefined) => (value ?? 0).toFixed(2);
  const source = cosine === null ? 'estimated, not embedded yet' : `cosine ${two(cosine)}`;
  const base = {
    hybrid: `(${KEYWORD_WEIGHT} x keyword ${two(keyword)} + ${MEANING_WEIGHT} x meaning ${two(meaning)} [${source}])`,
    keyword: `keyword ${two(keyword)} [no cosine]`,
    cosine: `cosine ${two(cosine)}`,
  }[basis];
  return `${two(score)} = ${base} x boost ${two(multiplier)} [${plural(recall_count, 'boost')}, decay ${two(decay)}]`;
}

function list(heading: string, lines: string[]): string {
  return lines.length > 0 ? [heading, ...lines].join('\n') : '';
}

export function renderRecall({ repo, reflections }: Recollection, showing: Showing): string {
  const lines = reflections.flatMap((note) =>
    entry(note, repo === ALL_REPOS ? `[${note.repo}] ` : '', showing),
  );
  return list(`[Legion] Relevant reflections for ${repo}:`, lines);
}

export function renderConsult({ reflections }: Recollection, showing: Showing = {}): string {
  return list(
    '[Legion] Cross-repo reflections:',
    reflections.flatMap((note) => entry(note, `[${note.repo}] `, showing)),
  );
}

export function renderWritten({ stored }: Written): string {
  return stored.map(({ id }) => id).join('\n');
}

export function renderBoost({ id, recall_count }: { id: string; recall_count: number }): string {
  return `boosted ${id} (recalled ${recall_count}x)`;
}
