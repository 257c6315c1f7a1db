import type { KV, KvEntry } from '@nats-io/kv';
import type { Core } from '../../operation/context.ts';
import { stamp } from '../../platform/clock.ts';
import type { Link } from '../link/connect.ts';
import { seal, unseal } from '../link/seal.ts';
import { type Presence, presence } from './presence.ts';
import { owedGoodbyes, recordPresence } from './records.ts';

const placeOf = (node: string) => `hosts.${node}`;

/**
 * The KV bucket in which each node keeps its presence. The server stamps every entry, so the stamp of this
 * node's own shows how the server's clock stands to this one, and no peer's clock is ever believed.
 */
export class PresenceBoard {
  readonly #core: Core;
  readonly #link: Link;
  readonly #bucket: KV;
  #aheadOfServerMs = 0;

  private constructor(core: Core, link: Link, bucket: KV) {
    this.#core = core;
    this.#link = link;
    this.#bucket = bucket;
  }

  /** Entries never lapse, so a new machine also learns of those that are switched off. */
  static async open(core: Core, link: Link): Promise<PresenceBoard> {
    return new PresenceBoard(core, link, await link.bucket('hosts', 0));
  }

  async announce(said: Omit<Presence, 'node' | 'at'>): Promise<void> {
    const [{ node }, now] = [this.#link, this.#core.clock()];
    const revision = await this.#put({ ...said, node, at: stamp(now) });
    const entry = await this.#bucket.get(node, { revision });
    if (entry) this.#aheadOfServerMs = now.getTime() - entry.created.getTime();
  }

  /** Records the others until `signal` aborts. Call it after a first `announce`. */
  async follow(signal: AbortSignal): Promise<void> {
    const entries = await this.#bucket.watch();
    const stop = () => entries.stop();
    signal.addEventListener('abort', stop);
    try {
      if (!signal.aborted) for await (const entry of entries) this.#hear(entry);
    } finally {
      signal.removeEventListener('abort', stop);
      stop();
    }
  }

  /** Tells everyone of the nodes that the operator has forgotten here, unless they have spoken since. */
  async passOnGoodbyes(): Promise<void> {
    for (const { node } of owedGoodbyes(this.#core)) {
      const entry = await this.#bucket.get(node);
      if (entry) this.#hear(entry);
    }
    for (const goodbye of owedGoodbyes(this.#core)) {
      await this.#put(goodbye);
      recordPresence(this.#core, goodbye, this.#core.clock());
    }
  }

  #put(said: Presence): Promise<number> {
    return this.#bucket.put(said.node, seal(this.#link.keys, placeOf(said.node), said));
  }

  #hear({ key, operation, value, created }: KvEntry): void {
    if (operation !== 'PUT' || key === this.#link.node) return;
    const opened = unseal(this.#link.keys, placeOf(key), value);
    const said = opened.ok ? presence.safeParse(opened.value).data : undefined;
    if (said) recordPresence(this.#core, said, new Date(created.getTime() + this.#aheadOfServerMs));
  }
}
