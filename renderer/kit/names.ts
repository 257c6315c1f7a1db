import type { Teammate } from '../../main/core/overview/roster.ts';

/** The repo that the window writes as, and the address at which agents reach it. */
export const OPERATOR = 'operator';
export const EVERYONE = 'all';

export const isBroadcast = (address: string) => address === EVERYONE || address === 'everyone';

export function nameOf(address: string): string {
  if (address === OPERATOR) return 'You';
  return isBroadcast(address) ? 'Everyone' : address;
}

/** Who did something, from the `operator` or `agent:<name>` that records hold. */
export const actorOf = (actor: string) => nameOf(actor.replace(/^agent:/, ''));

/** The agent that has this name, or owns a repo that has it. */
export function findTeammate(roster: readonly Teammate[], name: string): Teammate | undefined {
  const isIt = (other: string) => other.toLowerCase() === name.toLowerCase();
  return roster.find(({ agent, repos }) => isIt(agent) || repos.some((repo) => isIt(repo.name)));
}
