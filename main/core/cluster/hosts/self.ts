import { type Announcement, hostName } from '../../agents/hosts.ts';
import { readWatchSettings } from '../../agents/watch-settings.ts';
import type { Core } from '../../operation/context.ts';
import { readInstall } from '../../platform/install.ts';
import { storedLimits } from '../../usage/limits-by-host.ts';
import { type AgentFacts, hostHalt, pressureHold } from '../../watch/decide.ts';
import { readState } from '../../watch/state.ts';
import { readWorld } from '../../watch/world.ts';
import type { LinkStatus } from '../link/status.ts';

/** What this node would announce now, from the facts on which it decides its own wakes. */
export function describeSelf(core: Core, link: LinkStatus): Announcement {
  const settings = readWatchSettings(core.config);
  const world = readWorld(core, settings, null);
  const unfit = readState(core, 'unfit') ?? {};
  const those = (test: (facts: AgentFacts) => unknown) => world.agents.filter(test).map(({ agent }) => agent);
  return {
    name: hostName(core.config),
    version: readInstall().version,
    agents: those((facts) => facts.home && !facts.unfit),
    repos: settings.repos.map(({ name }) => name).filter((name) => !Object.hasOwn(unfit, name)),
    owners: settings.repos.flatMap(({ name, agent }) => (agent ? [[name, agent]] : [])),
    live: those(({ carrying, sessions }) => carrying || sessions.length > 0),
    working: those(({ carrying, sessions }) => carrying || sessions.some(({ idle }) => !idle)),
    // Without the command that lifts it, which would be run on the wrong machine.
    hold: (hostHalt(world) ?? pressureHold(world))?.reason.replace(/; `.*/, '') ?? null,
    unsent: link.unsent,
    unread: link.pending,
    read_seq: link.read_seq,
    limits: storedLimits(core),
  };
}
