import { DAY, HOUR, MINUTE } from '../../platform/clock.ts';
import type { Ending } from '../../watch/settle.ts';
import type { Step } from '../script.ts';
import { api, docs, infra, operator, routing } from './cast.ts';

// Wakes that went well, one agent that cools down after a failure, and one that Legion has given up on.

const DONE: Ending = { cause: 'finished', exit_status: '0' };
const failure = (lastLine: string): Ending => ({
  cause: 'errored',
  exit_status: '1',
  detail: `It exited with 1. Its last line: ${lastLine}`,
});

const screenOf = (...steps: string[]) => steps.join('\n\n');
const answered = (to: string) => `● legion - signal (to: "${to}", verb: "answer")\n  └ Stored.`;

const OVERLOADED = 'API Error: 529 Overloaded';
const OVERLOADED_SCREEN = screenOf(
  '> api hands off: Scan events have a new field, depot.name.',
  '● Read(guides/tracking.md)\n  └ Read 184 lines',
  OVERLOADED,
);
const NO_CONFIG = 'Error: MCP config file not found: ops/mcp.json';

export const WAKES: Step[] = [
  operator.call(5 * DAY, 'watch.configure', { values: { cooldown_secs: 900, max_redelivery_attempts: 2 } }),
  operator.call(5 * DAY, 'watch.configure', {
    repo: 'docs',
    values: { permission_mode: 'acceptEdits', allowed_tools: ['Bash(npm run check-links)'] },
  }),

  ...api.wakes(
    4 * DAY - 2 * HOUR + 3 * MINUTE,
    3.4 * MINUTE,
    DONE,
    screenOf(
      '> web proposes: Push tracking updates over server-sent events.',
      '● Search(pattern: "pollTracking")\n  └ Found 3 files',
      answered('frontend'),
      '● Agreed. Polling stays for old mobile builds.',
    ),
  ),
  ...api.wakes(
    27 * HOUR + 11 * MINUTE,
    11.7 * MINUTE,
    DONE,
    screenOf(
      '> operator asks: Two customers got the same label twice this week. Is that us or the printers?',
      '● Bash(npm test -- labels.race)\n  └ FAIL two retries at once buy one label\n     Expected 1 label, received 2',
      answered('operator'),
      '● It is us: two retries can pass the idempotency check together.',
    ),
  ),
  ...api.wakes(
    8 * HOUR + MINUTE,
    1.3 * MINUTE,
    DONE,
    screenOf(
      '> docs asks: How long is an idempotency key remembered?',
      '● Read(src/idempotency.ts)\n  └ Read 62 lines',
      answered('docs'),
      '● 24 hours in production. The sandbox forgets keys at its reset.',
    ),
  ),

  ...[17.5, 2].flatMap((ago) => docs.wakes(ago * MINUTE, 41_000, failure(OVERLOADED), OVERLOADED_SCREEN)),

  routing.signals(45.5 * MINUTE, {
    to: 'infra',
    verb: 'request',
    note: 'The solver runs out of memory on manifests of over 9,000 parcels. Can its workers have 8 GB?',
  }),
  ...[45, 30, 15].flatMap((ago) =>
    infra.wakes(ago * MINUTE, 2000, failure(NO_CONFIG), `Error: Invalid MCP configuration\n${NO_CONFIG}`),
  ),
];
