import type { Reply } from '../core/api/invoke.ts';
import type { Glance } from '../core/overview/glance.ts';
import { cut, plural } from '../core/platform/text.ts';

export interface TrayState {
  /** Whether the icon asks for the operator. */
  attention: boolean;
  /** How many things wait for the operator. */
  count: number;
  /** Null when the store cannot say. */
  paused: boolean | null;
  tooltip: string;
  /** Each opens the window at `to`. */
  lines: { label: string; to: string }[];
}

const NAMES_SHOWN = 3;

/** What the tray says, from the answer to `overview.glance`. */
export function trayState(reply: Reply<Glance>): TrayState {
  if (!reply.ok) {
    const lines = [{ label: cut(reply.error.message, 80), to: '#/settings?at=doctor' }];
    return { ...stateOf('Legion', 0, null, lines), attention: true };
  }
  const { demo, needs_you: count, working, pause } = reply.value;
  const waiting = count > 0 ? `${plural(count, 'item')} ${count === 1 ? 'needs' : 'need'}` : 'Nothing needs';
  return stateOf(demo ? 'Legion (sample team)' : 'Legion', count, Boolean(pause), [
    { label: `${waiting} you`, to: '#/needs-you' },
    { label: whoIsWorking(working), to: '#/team' },
    ...(pause
      ? [
          {
            label: pause.by === 'quit' ? 'Wakes are paused since you quit' : 'Wakes are paused',
            to: '#/team',
          },
        ]
      : []),
  ]);
}

function stateOf(title: string, count: number, paused: boolean | null, lines: TrayState['lines']): TrayState {
  const tooltip = [title, ...lines.map(({ label }) => label)].join('\n');
  return { attention: count > 0, count, paused, tooltip, lines };
}

function whoIsWorking(repos: readonly string[]): string {
  if (repos.length === 0) return 'Nobody is working';
  const names = repos.slice(0, NAMES_SHOWN).map((name) => cut(name, 24));
  const others = repos.length - names.length;
  return `Working: ${names.join(', ')}${others > 0 ? ` and ${others} more` : ''}`;
}
