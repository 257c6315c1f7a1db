import { onOwnClock, readPeers } from '../../agents/hosts.ts';
import type { Core } from '../../operation/context.ts';
import type { Transaction } from '../../store/store.ts';
import { storeHealth } from '../../usage/health.ts';
import { backlogOf, newsOf, type Presence } from './presence.ts';

// The writers of `peers`. Besides the states of a presence, a row can be `forgotten`: dropped by the
// operator here, which the other nodes have yet to be told.

interface Row {
  node: string;
  state: Presence['state'] | 'forgotten';
  heard_at: string;
  clock_offset_ms: number;
  announcement: string;
}

/** Health samples are kept under a peer's name, so they go when that name does. */
export function changePeers(core: Core, work: (tx: Transaction) => void): void {
  core.store.write((tx) => {
    const names = () => new Set(readPeers(core).map(({ name }) => name));
    const before = names();
    work(tx);
    for (const name of before.difference(names()))
      tx.run('DELETE FROM health_samples WHERE hostname = @name', { name });
  });
}

/** Keeps a peer's presence, which reached the server at `heardAt` by this machine's clock. */
export function recordPresence(core: Core, presence: Presence, heardAt: Date): void {
  const { node, at, state, announcement } = presence;
  const find = () => readPeers(core).find((peer) => peer.node === node);
  const shown = () => {
    const peer = find();
    return peer && [newsOf({ state, announcement: peer }), peer.online, peer.stopped, backlogOf(peer)].join();
  };
  core.store.write((tx) => {
    const old = core.store.get<Row>('SELECT * FROM peers WHERE node = @node', { node });
    // The server repeats its last word on each connection. Only a new one brings a forgotten node back.
    if (old?.state === 'forgotten' && onOwnClock(old, at) === old.heard_at) return;
    const before = shown();
    changePeers(core, () =>
      tx.run('INSERT OR REPLACE INTO peers VALUES (@node, @state, @heard, @offset, @announcement)', {
        ...{ node, state, heard: heardAt.toISOString(), offset: Date.parse(at) - heardAt.getTime() },
        announcement: JSON.stringify(announcement),
      }),
    );
    // A plain beat is not logged, or an idle cluster would keep every view and the waker busy.
    if (shown() !== before) tx.changed('peers', node);

    const [peer, { health }] = [find(), presence];
    if (!peer || !health) return;
    const [newest] = core.store.column<string>(
      'SELECT id FROM health_samples WHERE hostname = @name ORDER BY sampled_at DESC LIMIT 1',
      { name: peer.name },
    );
    if (newest !== health.id)
      storeHealth(core, { ...health, hostname: peer.name, sampled_at: onOwnClock(peer, health.sampled_at) });
  });
}

/** Takes one node out of the peers, or all of them. A row stays, so that its samples are known for a peer's. */
export function dropPeers(core: Core, state: 'forgotten' | 'left', node: string | null = null): void {
  if (readPeers(core).length === 0) return;
  changePeers(core, (tx) => {
    const { changes } = tx.run(
      "UPDATE peers SET state = @state WHERE node = coalesce(@node, node) AND state IN ('running', 'stopped')",
      { state, node },
    );
    if (changes > 0) tx.changed('peers', node ?? '*');
  });
}

/** The goodbyes that this node owes on behalf of those that the operator has forgotten. */
export function owedGoodbyes({ store, clock }: Core): Presence[] {
  return store.all<Row>("SELECT * FROM peers WHERE state = 'forgotten'").map(({ node, announcement }) => ({
    ...{ node, at: clock().toISOString(), state: 'left', health: null },
    announcement: JSON.parse(announcement),
  }));
}
