import type { HeldWake } from '../../../main/core/watch/needs.ts';
import { plural } from '../../kit/format.ts';
import { nameOf } from '../../kit/names.ts';

/** Why a wake came to the operator, in a word or two, and what they can do about it. */
export const HELD: Record<HeldWake['why'], { label: string; advice: string }> = {
  dialog: { label: 'at a dialog', advice: 'Legion never answers for you. Answer in the terminal.' },
  chain: {
    label: 'long chain',
    advice: 'They may be talking in circles. Wake lets them go on; Dismiss leaves this for its next session.',
  },
  'given-up': {
    label: 'wakes failed',
    advice: 'Wake tries once more; Dismiss leaves this for its next session.',
  },
  cost: {
    label: 'cost limit',
    advice: 'Wake starts this one all the same. To let every wake go on, raise the limit in Settings.',
  },
  manual: {
    label: 'manual mode',
    advice: 'Wake starts it with all that waits; Dismiss leaves this for its next session.',
  },
  unfit: {
    label: 'cannot start',
    advice: 'It wakes by itself once that is mended. Dismiss leaves this for its next session.',
  },
  offline: {
    label: 'cut off',
    advice: 'It wakes by itself once the link is back. Until then, a session that you open gets it.',
  },
  stranded: {
    label: 'on another machine',
    advice: 'It wakes there once that machine can. To wake it here, add its repo in Settings.',
  },
};

/** The core's reason, without the command that the Wake button stands for. */
export function summaryOf({ why, reason, signals: [first] }: HeldWake): string {
  if (first && why === 'manual') return `${nameOf(first.from)}: ${first.note}`;
  if (!first?.hold || (why !== 'chain' && why !== 'given-up')) return reason;
  const cause =
    why === 'chain'
      ? `Agents have woken one another ${plural(first.depth, 'time')} in a row.`
      : `${plural(first.failures, 'wake')} failed.`;
  return reason.replace(`${first.hold.reason}.`, cause);
}
