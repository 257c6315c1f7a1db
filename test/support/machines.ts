import { readPeers } from '../../main/core/agents/hosts.ts';
import { readState } from '../../main/core/watch/state.ts';
import { createCluster } from './nats.ts';
import { eventually } from './wakes.ts';

/** Machines of one cluster by name, each with `createWakes` options. They run once `start` is called. */
export async function createMachines(options, settings = {}) {
  const cluster = await createCluster();
  const all = [];
  for (const [name, { repos, ...rest }] of Object.entries(options)) {
    const entries = Array.isArray(repos) ? Object.fromEntries(repos.map((repo) => [repo, {}])) : repos;
    const node = await cluster.node(name, { repos: entries, settings, ...rest });
    all.push({
      ...node,
      /** Waits until its link is `up`, `behind` or `down`. */
      linked: (state = 'up') => eventually(() => readState(node.core, 'link') === state),
      /** The cluster's leases as it sees them: `<agent> <host>`. */
      holders: async () =>
        (await node.call('watch.leases'))
          .filter(({ signal_id }) => signal_id === '*')
          .map((lease) => `${lease.persona_id} ${lease.acquired_by_host}`),
    });
  }

  /** Starts a daemon on each, with `env` by name, and waits until they know one another. Gives the daemons by name. */
  async function start(env = {}) {
    const daemons = await Promise.all(
      all.map(async (one) => [one.name, await one.daemon({ env: env[one.name] })]),
    );
    for (const one of all) await one.linked();
    await eventually(() => all.every(({ core }) => readPeers(core).length === all.length - 1));
    return Object.fromEntries(daemons);
  }

  return {
    ...Object.fromEntries(all.map((one) => [one.name, one])),
    cluster,
    start,
    /** Every start of an agent, as `<repo> <host>`. */
    starts: () => all.flatMap((one) => one.events('start').map(({ repo }) => `${repo} ${one.name}`)),
    /** Waits until no machine sees a lease. */
    released: () =>
      eventually(async () => (await Promise.all(all.map((one) => one.holders()))).flat().length === 0),
  };
}
