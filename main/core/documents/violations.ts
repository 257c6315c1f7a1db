import { LegionError } from '../platform/errors.ts';
import { cut, plural } from '../platform/text.ts';

export interface Violation {
  /** A JSON pointer, which is empty for the whole payload. */
  pointer: string;
  message: string;
}

const MAX_LINES = 200;

export function pointerTo(parent: string, key: string): string {
  return `${parent}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

/** A heading, and one `<json pointer>: <message>` line for each violation. */
export function describeViolations(heading: string, violations: readonly Violation[]): string {
  const lines = violations
    .slice(0, MAX_LINES)
    .map(({ pointer, message }) =>
      `${cut(pointer || '/', 300)}: ${cut(message, 300)}`.replaceAll('\n', '\\n'),
    );
  if (violations.length > MAX_LINES) lines.push(`... and ${violations.length - MAX_LINES} more`);
  return [`${heading} (${plural(violations.length, 'problem')})`, ...lines].join('\n');
}

export function refuseViolations(heading: string, violations: readonly Violation[]): void {
  if (violations.length > 0) throw new LegionError('InvalidInput', describeViolations(heading, violations));
}
