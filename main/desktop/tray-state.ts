import type { Reply } from '../core/api/invoke.ts';
import type { Glance } from '../core/overview/glance.ts';
import { cut, plural } from '../core/platform/text.ts';

export interface TrayState {
  /** Whether the icon asks for the operator. */
  attention: boolean;
  tooltip: string;
  /** Each opens the window at `to`. */
  lines: { label: string; to: string }[];
}

const NAMES_SHOWN = 3;

/** What the tray says, from the answer to `overview.glance`. */
export function trayState(reply: Reply<Glance>): TrayState {
  if (!reply.ok) return stateOf('Legion', true, [{ label: cut(reply.error.message, 80), to: '#/settings' }]);
  const { demo, needs_operator: asks, working } = reply.value;
  return stateOf(demo ? 'Legion (sample team)' : 'Legion', asks > 0, [
    asks > 0
      ? {
          label: `${plural(asks, 'ask')} ${asks === 1 ? 'needs' : 'need'} you`,
          to: '#/bullpen?filter=needs-operator',
        }
      : { label: 'Nothing needs you', to: '#/bullpen' },
    { label: whoIsWorking(working), to: '#/team' },
  ]);
}

function stateOf(title: string, attention: boolean, lines: TrayState['lines']): TrayState {
  return { attention, tooltip: [title, ...lines.map(({ label }) => label)].join('\n'), lines };
}

function whoIsWorking(repos: readonly string[]): string {
  if (repos.length === 0) return 'Nobody is working';
  const names = repos.slice(0, NAMES_SHOWN).map((name) => cut(name, 24));
  const others = repos.length - names.length;
  return `Working: ${names.join(', ')}${others > 0 ? ` and ${others} more` : ''}`;
}
