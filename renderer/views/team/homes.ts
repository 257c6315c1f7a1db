import type { Teammate } from '../../../main/core/overview/roster.ts';

export const isHere = ({ repos, sessions }: Teammate) =>
  sessions.length > 0 || repos.some(({ workdir }) => workdir !== null);

/** The other machines on which an agent is up, or else those that have it when this one does not. */
export function whereElse(teammate: Teammate): string | null {
  const { elsewhere } = teammate;
  const up = elsewhere.filter(({ state }) => state === 'working' || state === 'idle');
  const homes = up.length > 0 || isHere(teammate) ? up : elsewhere;
  return homes.map(({ host }) => host).join(', ') || null;
}

/** Null for an agent that no other machine has. */
export function livesOn(teammate: Teammate): string | null {
  const others = teammate.elsewhere.map(({ host, state }) =>
    state === 'asleep' ? host : `${host} (${state})`,
  );
  return others.length > 0 ? [...(isHere(teammate) ? ['This machine'] : []), ...others].join(', ') : null;
}
