import type { Persona } from '../../agents/personas.ts';
import type { Core } from '../../operation/context.ts';
import { stamp } from '../../platform/clock.ts';
import { personaParams, TO_PERSONA, UNEXPIRED } from '../../team/post.ts';
import type { Plan } from './plan.ts';

const AMONG = 'agent IN (SELECT value FROM json_each(@agents))';

/**
 * Leaves one mailbox, under the new agent's name, in which nothing arrives twice and no signal is passed over.
 * Call it while signals still have their old recipients. Gives how many mailboxes moved.
 */
export function moveMail(core: Core, { from, to, agent }: Plan): number {
  const personas = [from.persona, to.persona];
  const params = {
    agent,
    agents: JSON.stringify(personas.map((one) => one.agent)),
    now: stamp(core.clock()),
  };
  return core.store.write((tx) => {
    const owners = core.store.column<string>(`SELECT agent FROM mailboxes WHERE ${AMONG}`, params);
    if (owners.length === 0) return 0;
    const furthest = core.store.number(`SELECT max(settled_seq) FROM mailboxes WHERE ${AMONG}`, params);
    // One side may be settled beyond a signal that still waits for the other.
    const waiting = personas
      .flatMap((persona) => undelivered(core, persona))
      .filter((seq) => seq <= furthest);
    const settled = waiting.reduce((least, seq) => Math.min(least, seq - 1), furthest);
    const marks = { ...params, furthest, settled, waiting: JSON.stringify(waiting) };

    tx.run(
      `INSERT OR REPLACE INTO mailboxes
       SELECT @agent, min(joined_seq), @settled, max(read_seq) FROM mailboxes WHERE ${AMONG}`,
      marks,
    );
    tx.run(
      `INSERT OR IGNORE INTO deliveries
       SELECT @agent, seq FROM deliveries WHERE ${AMONG}
       UNION SELECT @agent, p.seq FROM posts p WHERE p.seq > @settled AND p.seq <= @furthest AND ${UNEXPIRED}
         AND p.seq NOT IN (SELECT value FROM json_each(@waiting))`,
      marks,
    );
    for (const table of ['mailboxes', 'deliveries'])
      tx.run(`DELETE FROM ${table} WHERE ${AMONG} AND agent != @agent`, params);
    tx.changed('mailboxes', agent);
    return owners.filter((owner) => owner !== agent).length;
  });
}

function undelivered({ store, clock }: Core, persona: Persona): number[] {
  return store.column<number>(
    `SELECT p.seq FROM posts p WHERE ${TO_PERSONA} AND ${UNEXPIRED}
       AND p.seq > coalesce((SELECT settled_seq FROM mailboxes WHERE agent = @agent), 0)
       AND NOT EXISTS (SELECT 1 FROM deliveries d WHERE d.agent = @agent AND d.seq = p.seq)`,
    { ...personaParams(persona), now: stamp(clock()) },
  );
}
