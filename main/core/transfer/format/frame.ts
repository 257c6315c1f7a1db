import { LegionError } from '../../platform/errors.ts';
import type { JsonObject } from '../../platform/jsonl.ts';
import { cut } from '../../platform/text.ts';

// An export's first and last line.

/** Goes up when an older Legion would misread a line. A new table or column needs none: it is named as unknown. */
const FORMAT = 1;

export const HEADER_START = '{"legion":"export"';
export const headerOf = (repo: string | null) => ({ legion: 'export', format: FORMAT, repo });
/** Without it, a file that was cut off at the end of a line would pass for whole. */
export const END = { legion: 'end' };

export function requireKnownFormat({ format }: JsonObject): void {
  if (format === FORMAT) return;
  const isNewer = typeof format === 'number' && format > FORMAT;
  throw new LegionError(
    'Refused',
    `This export has format ${cut(JSON.stringify(format ?? null), 40)}, and this Legion reads format ${FORMAT}. ${isNewer ? 'Upgrade Legion' : 'Export it again'}. Nothing was imported.`,
  );
}
