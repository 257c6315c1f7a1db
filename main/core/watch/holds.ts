import { shellWord } from '../platform/text.ts';
import { dollars } from '../usage/spend/cost.ts';
import type { Holder } from './holders.ts';
import type { Pause } from './state.ts';

/** Why a signal waits. */
export interface Hold {
  code: keyof typeof REASONS;
  reason: string;
  /** When it lapses by itself. */
  until: string | null;
}

const byHand = (agent: string) => `\`legion watch wake ${shellWord(agent)}\` starts it`;

const PAUSERS: Record<Pause['by'], string> = {
  operator: 'Wakes are paused',
  agent: 'An agent has paused wakes',
  quit: 'Wakes were paused when the app quit',
};

/** Every reason there is, in the words that the CLI and the window share. */
const REASONS = {
  // The signal's own.
  carried: () => 'Its agent has been woken for it',
  leased: () => 'Another wake holds its lease',
  unanswered: (agent: string) => `Its agent was woken for it and did not reply; ${byHand(agent)} again`,
  dismissed: (agent: string) => `The operator called off its wake; ${byHand(agent)}`,
  'given-up': (agent: string, failures: number) =>
    `${failures} wakes for it have failed; ${byHand(agent)} again`,
  chain: (agent: string, depth: number) =>
    `Agents have woken one another ${depth} times in a row; ${byHand(agent)} all the same`,
  old: (agent: string) => `It was over a day old when waking first began; ${byHand(agent)}`,
  // The agent's.
  unwatched: () => 'Its repo is not in watch.toml; `legion watch add <folder>` lets it be woken',
  awake: () => 'Its agent is awake, and gets it after its next step',
  live: () => 'A session of its agent is open, so no second one is started',
  nudged: () => 'Its idle session has been nudged',
  deaf: () => 'Its idle session does not respond to nudges, and gets it with its next prompt',
  unfit: (problem: string) => problem,
  manual: (agent: string) => `Its agent is in manual mode; ${byHand(agent)}`,
  cooldown: () => 'Its agent was woken a short while ago, and is cooling down',
  // The host's.
  'no-daemon': () => 'No daemon is running; `legion daemon-spawn` starts one',
  paused: (by: Pause['by']) => `${PAUSERS[by]}; \`legion watch resume\` lets them go on`,
  quota: (window: string, percent: number) => `The ${window} quota is ${Math.round(percent)}% spent`,
  cost: (spent: number, limit: number) =>
    `Today has cost ${dollars(spent)}, and wakes wait until midnight from the daily limit of ${dollars(limit)}`,
  limited: () => 'An agent has met the usage limit',
  pressure: (percent: number, threshold: number) =>
    `Host pressure is ${Math.round(percent)}%, and wakes wait from ${threshold}%`,
  cap: (most: number) => `The cap of ${most} woken at one time is reached`,
  stagger: () => 'Another agent has just been woken, and wakes are staggered',
  // The cluster's.
  elsewhere: (host: string, purpose: Holder['purpose']) =>
    purpose === 'wake'
      ? `Its agent is awake on ${host}`
      : `A session of its agent is open on ${host}, so no second one is started`,
  preferred: (host: string) => `${host} has more headroom, and gets a moment to wake its agent first`,
  remote: (hosts: string) => `Its agent is on ${hosts}, and is woken there`,
  stranded: (hosts: string, why: string | null) =>
    why
      ? `Its agent is on ${hosts}, which wakes nobody at present. ${why}`
      : `Its agent is on ${hosts}, and waits until Legion is connected there again`,
  offline: (hosts: string) =>
    `This machine is cut off from the cluster, and its agent may be woken on ${hosts}; \`legion cluster status\` says why`,
  behind: () => 'This machine is still reading what the others have sent',
} as const;

export function hold<Code extends Hold['code']>(
  code: Code,
  ...facts: Parameters<(typeof REASONS)[Code]>
): Hold {
  const words = REASONS[code] as (...given: typeof facts) => string;
  return { code, reason: words(...facts), until: null };
}

/** The hold, if `time` (in milliseconds) is still ahead. */
export function holdUntil(time: number, now: Date, held: Hold): Hold | null {
  return time > now.getTime() ? { ...held, until: new Date(time).toISOString() } : null;
}
