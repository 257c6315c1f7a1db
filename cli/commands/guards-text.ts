import type { Trial } from '../../main/core/hooks/try-guards.ts';

export function renderTrial({ outcome, runs, message, bypasses }: Trial): string {
  const passed = bypasses.map(({ pattern, reason }) => `bypass: ${pattern} (${reason})`);
  return [outcome, outcome !== 'pass' && runs && `runs: ${runs}`, ...passed, message]
    .filter(Boolean)
    .join('\n');
}
