import type { Hold } from '../../../main/core/watch/holds.ts';

/** A word or two for each hold, and a sentence where the core's own names a command that is a button here. */
const WORDS: Record<Hold['code'], [label: string, sentence?: string]> = {
  carried: ['Being handled'],
  leased: ['Leased'],
  unanswered: ['No reply', 'Its agent was woken for it and did not reply'],
  dismissed: ['Dismissed', "You called off its wake, so it waits for the agent's next session"],
  'given-up': ['Wakes failed', 'Its wakes kept failing, so no more are tried unless you start one'],
  chain: ['Long chain', 'Agents have woken one another too many times in a row'],
  old: ['Too old', 'It was over a day old when wakes started, so it wakes nobody by itself'],
  unwatched: ['Not watched', 'Its repo has to be added in Settings before its agent can be woken'],
  awake: ['Awake'],
  live: ['Session open'],
  nudged: ['Nudged'],
  deaf: ['Not responding'],
  unfit: ['Cannot start'],
  manual: ['Waits for you', 'It is in manual mode, so it starts only when you wake it'],
  cooldown: ['Cooling down', 'It is cooling down after its last wake'],
  // Also true in the app's first second, before it is resident.
  'no-daemon': ['Waiting', 'It waits for wakes to start'],
  paused: ['Paused', 'Wakes are paused'],
  quota: ['Quota spent'],
  cost: ['Cost limit'],
  limited: ['Usage limit'],
  pressure: ['Host busy'],
  cap: ['At the cap'],
  stagger: ['Staggered'],
  elsewhere: ['On another machine'],
  preferred: ['Left to another machine'],
  remote: ['On another machine'],
  stranded: ['Its machine is away'],
  offline: ['Cut off', 'This machine is cut off from the cluster, and another may be waking its agent'],
  behind: ['Catching up'],
};

export const labelOf = ({ code }: Hold) => WORDS[code][0];

/** Null is the hold of a signal whose wake is starting. */
export function sentenceOf(hold: Hold | null): string {
  return `${hold ? (WORDS[hold.code][1] ?? hold.reason) : 'Its wake is starting'}.`;
}

/** Whether Dismiss would change anything for a signal with this hold. */
export const isDismissible = (hold: Hold | null) =>
  !hold || !['carried', 'unanswered', 'dismissed'].includes(hold.code);
