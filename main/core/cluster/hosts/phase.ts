import { plural } from '../../platform/text.ts';
import type { LinkStatus } from '../link/status.ts';

/** How sync stands, in one word. `stalled` is a connection over which rows do not flow. */
export type Phase =
  | 'off'
  | 'broken'
  | 'stopped'
  | 'connecting'
  | 'cut-off'
  | 'stalled'
  | 'catching-up'
  | 'refusing'
  | 'in-sync';

export interface Summary {
  phase: Phase;
  headline: string;
  /** The cause and the next step, or what is left to do. */
  detail: string | null;
}

export function summarise(link: LinkStatus): Summary {
  const { state, last_error, unsent, pending, refilling } = link;
  const is = (phase: Phase, headline: string, detail: string | null = null) => ({ phase, headline, detail });
  if (state === 'off') return is('off', 'Sync is off');
  if (state === 'broken') return is('broken', 'Sync cannot start', link.problem);
  if (state === 'stopped') {
    const step = 'Nothing travels until the app or the daemon runs. `legion daemon-spawn` starts one.';
    return is('stopped', 'Sync is not running', step);
  }

  // An error is over once a new connection is made, or rows have gone out after it.
  if (last_error && last_error.at >= (link.last_connected_at ?? '')) {
    if (state === 'disconnected') return is('cut-off', 'Cut off', last_error.message);
    const isStuck = (unsent > 0 || refilling) && (link.last_sent_at ?? '') < last_error.at;
    if (!link.replicating || isStuck) return is('stalled', 'Sync has stalled', last_error.message);
  }
  if (!link.replicating) return is('connecting', 'Connecting');

  const left = [
    refilling ? 'sending all that this machine has' : unsent > 0 && `${plural(unsent, 'change')} to send`,
    pending > 0 && `${plural(pending, 'message')} to read`,
  ].filter(Boolean);
  if (left.length > 0) return is('catching-up', 'Catching up', left.join(', '));
  // What was tampered with is sent again. Any other refusal is a row that this machine lacks.
  return link.refusals.some(({ kind }) => kind !== 'tampered')
    ? is('refusing', 'Partly in sync', 'Some messages from other machines were refused.')
    : is('in-sync', 'In sync');
}
