import type { AgentState } from '../../../main/core/overview/roster.ts';
import type { Tone } from '../../kit/marks.tsx';

/** In the order in which the list shows them. */
export const STATES: Record<AgentState, { title: string; tone: Tone }> = {
  working: { title: 'Working', tone: 'good' },
  idle: { title: 'Idle', tone: 'accent' },
  held: { title: 'Held', tone: 'attention' },
  asleep: { title: 'Asleep', tone: 'neutral' },
};
