import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { HOUR } from '../../../main/core/platform/clock.ts';
import { clockOffBy } from '../../support/clock.ts';
import {
  differences,
  lostWrites,
  noteEdits,
  randomWriter,
  seeded,
  vanished,
} from '../../support/converge.ts';
import { createCluster, missingNats, runLink, sent } from '../../support/nats.ts';
import { skipWhen } from '../../support/requires.ts';

skipWhen(missingNats);

/** `CHAOS_SEEDS=5,6,7` tries others. A seed fixes the writes and the faults, and the timing is the machine's. */
const SEEDS = (process.env.CHAOS_SEEDS ?? '1').split(',').map(Number);
const ROUNDS = 3;
const WRITES_PER_FAULT = 20;
const OFFSETS = { a: 0, b: HOUR, c: 0 };

const converged = (machines) =>
  vi.waitFor(
    async () => {
      await Promise.all(machines.map(sent));
      for (const other of machines.slice(1))
        expect(await differences(machines[0].core, other.core)).toEqual([]);
    },
    { timeout: 90_000, interval: 500 },
  );

/** A rename changes what these say, without an edit. */
const namesARepo = ({ table, field }) => table === 'schedules' && ['repo', 'command'].includes(field);

test.each(SEEDS)(
  'three daemons converge and lose no write, through cut links, kills and restarts, with seed %i',
  { timeout: 600_000 },
  async (seed) => {
    const { server, node } = await createCluster();
    const random = seeded(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const machines = [];
    for (const [name, offset] of Object.entries(OFFSETS)) {
      const one = await node(name, { repos: {} });
      one.advance(offset);
      const write = randomWriter(one.core, seed * 10 + machines.length);
      const machine = { ...one, write, child: null };
      machine.start = async () => {
        machine.child = await one.daemon({ env: clockOffBy(offset) });
      };
      machines.push(machine);
    }
    const acknowledged = [];
    const edits = new Map();
    async function work() {
      for (let count = 0; count < WRITES_PER_FAULT; count++) {
        const { write, core } = pick(machines);
        acknowledged.push(await write());
        noteEdits(core.store, edits);
        // The relays are in this process, and faults are to meet messages on their way.
        await sleep(random() * 30);
      }
    }
    async function restartServer(end, meanwhile = () => {}) {
      await end();
      meanwhile();
      return server.start;
    }

    // Each does its harm, and gives the way to mend it.
    const faults = [
      ({ relay }) => relay.cut() ?? relay.mend,
      ({ relay }) => relay.stall() ?? relay.mend,
      async ({ child, start }) => {
        child.kill('SIGKILL');
        await child.done;
        return start;
      },
      (_, round) =>
        restartServer(round === 0 ? server.stop : server.kill, round === 1 ? server.wipe : undefined),
    ];

    await work();
    await Promise.all(machines.map(({ start }) => start()));
    for (let round = 0; round < ROUNDS; round++) {
      // Or a round's writes might fall into one long outage, and a wiped server's refill would hide an earlier loss.
      await converged(machines);
      const order = faults.map((fault) => [random(), fault]).sort(([one], [other]) => one - other);
      let mendLast = () => {};
      for (const [, fault] of order) {
        await work();
        const mend = await fault(pick(machines), round);
        await work();
        await mendLast();
        mendLast = mend;
      }
      await mendLast();
    }

    const joiner = await node('joiner', { repos: {} });
    runLink(joiner);
    const everyone = [...machines, joiner];
    await converged(everyone);
    expect(acknowledged.filter(Boolean).length).toBeGreaterThan(250);
    const made = [...edits.values()].filter((edit) => !namesARepo(edit));
    expect(made.length).toBeGreaterThan(30);
    expect(vanished(joiner.core.store, made)).toEqual([]);
    for (const { core, call, sync } of everyone) {
      expect(lostWrites(core, acknowledged)).toEqual([]);
      expect(await call('audit.verify')).toMatchObject({ intact: true });
      expect(sync().refusals).toEqual([]);
    }
  },
);
