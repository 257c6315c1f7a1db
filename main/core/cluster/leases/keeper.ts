import { hostName } from '../../agents/hosts.ts';
import type { Core } from '../../operation/context.ts';
import { newestChange } from '../../store/follow.ts';
import { heldAgents, noteHolder } from '../../watch/holders.ts';
import type { Link } from '../link/connect.ts';
import { type Entry, type LeaseBucket, openLeases } from './bucket.ts';
import { type Claim, nextMove } from './move.ts';
import { endOfRows, hasRead, hasSent, patience } from './progress.ts';

/** One key, and how far this machine has got with it. */
interface Slot extends Entry {
  want: Claim | null;
  /** The agent that it is for, once that is known. */
  agent: string | null;
  /** Where the stream ended when this connection took it. Whatever the last holder did lies before that. */
  readTo: number | null;
  isReady: boolean;
  /** Where the change log ended when the last use for it did. */
  sendTo: number | null;
  /** When it began to wait for either. */
  since: number;
  isBusy: boolean;
  timer?: NodeJS.Timeout;
}

/** Takes, renews and releases this machine's leases over one connection, and records who has each agent. */
export class Keeper {
  readonly #core: Core;
  readonly #link: Link;
  readonly #bucket: LeaseBucket;
  readonly #onReady: () => void;
  readonly #slots = new Map<string, Slot>();
  readonly #failure = Promise.withResolvers<never>();
  /** Until it knows what is wanted, it would release what an earlier daemon holds for a running wake. */
  #state: 'new' | 'keeping' | 'stopped' = 'new';

  static async open(core: Core, link: Link, onReady: () => void): Promise<Keeper> {
    const keeper = new Keeper(core, link, await openLeases(link), onReady);
    // A lease that went while this machine was away may have left nothing to follow.
    for (const name of heldAgents(core)) {
      const slot = keeper.#slotFor({ name, purpose: 'wake' });
      keeper.#set(slot, await keeper.#bucket.read(slot.key));
    }
    return keeper;
  }

  private constructor(core: Core, link: Link, bucket: LeaseBucket, onReady: () => void) {
    this.#core = core;
    this.#link = link;
    this.#bucket = bucket;
    this.#onReady = onReady;
  }

  /** Ends when `signal` aborts, and throws when the server fails it. Leases stay, for the next keeper. */
  async run(signal: AbortSignal): Promise<void> {
    const following = this.#bucket.follow((entry) => {
      const slot = this.#slotAt(entry.key);
      if (entry.revision <= slot.revision) return;
      this.#set(slot, entry);
      this.#tend(slot);
    }, signal);
    try {
      await Promise.race([following, this.#failure.promise]);
    } finally {
      this.#state = 'stopped';
      for (const { timer } of this.#slots.values()) clearTimeout(timer);
    }
  }

  /** All that this machine has a use for. Any other lease of its own is let go. */
  want(claims: readonly Claim[]): void {
    if (this.#state === 'new') this.#state = 'keeping';
    const wanted = new Map(claims.map((claim) => [this.#slotFor(claim), claim]));
    for (const slot of this.#slots.values()) {
      slot.want = wanted.get(slot) ?? null;
      if (slot.want) slot.sendTo = null;
      if (slot.want || this.#isMine(slot)) this.#tend(slot);
    }
  }

  /** Whether this machine holds it, and has read all that its last holder sent. */
  has(claim: Omit<Claim, 'ttlMs'>): boolean {
    const { isReady, lease } = this.#slotFor(claim);
    return isReady && (lease?.lapsesAt ?? 0) > performance.now();
  }

  serverTime = () => this.#bucket.serverTime();

  #isMine = ({ lease }: Slot) => lease?.node === this.#link.node;

  #slotAt(key: string): Slot {
    const slot = this.#slots.get(key) ?? {
      ...{ key, revision: 0, lease: null, want: null, agent: null },
      ...{ readTo: null, isReady: false, sendTo: null, since: 0, isBusy: false },
    };
    this.#slots.set(key, slot);
    return slot;
  }

  #slotFor(claim: Omit<Claim, 'ttlMs'>): Slot {
    const slot = this.#slotAt(this.#bucket.keyOf(claim));
    if (claim.purpose !== 'run') slot.agent = claim.name;
    return slot;
  }

  #set(slot: Slot, entry: Entry): void {
    const { lease } = Object.assign(slot, entry);
    if (!this.#isMine(slot)) Object.assign(slot, { readTo: null, isReady: false, sendTo: null });
    if (lease?.name && lease.purpose !== 'run') slot.agent = lease.name;
    if (!slot.agent || lease?.purpose === 'run') return;
    const held = lease && { ...lease, purpose: lease.purpose, leftMs: lease.lapsesAt - performance.now() };
    noteHolder(this.#core, slot.agent, held);
  }

  #tend(slot: Slot): void {
    if (slot.isBusy) return;
    slot.isBusy = true;
    clearTimeout(slot.timer);
    this.#advance(slot).catch(this.#failure.reject);
  }

  /** Makes moves until one is to wait. */
  async #advance(slot: Slot): Promise<void> {
    const { store, config } = this.#core;
    const { node } = this.#link;
    while (this.#state === 'keeping') {
      const now = performance.now();
      if (!this.#isMine(slot) && slot.lease && slot.lease.lapsesAt <= now)
        this.#set(slot, { ...slot, lease: null });
      if (slot.want && !slot.isReady && slot.readTo !== null && hasRead(store, slot.readTo)) {
        slot.isReady = true;
        this.#onReady();
      }
      if (!slot.want && this.#isMine(slot) && slot.sendTo === null)
        Object.assign(slot, { sendTo: newestChange(store), since: now });
      const isSent = slot.sendTo !== null && hasSent(store, slot.sendTo);
      const move = nextMove({ ...slot, isConfirmed: slot.readTo !== null, isSent }, node, now);

      if (move.do === 'wait') {
        const isPending = this.#isMine(slot) && (!slot.want || !slot.isReady);
        const ms = Math.min(
          (move.until ?? Infinity) - now,
          isPending ? patience(now - slot.since) : Infinity,
        );
        if (ms < Infinity) slot.timer = setTimeout(() => this.#tend(slot), ms);
        break;
      }
      const { revision } = slot;
      let entry: Entry | null = null;
      if (move.do === 'write')
        entry = await this.#bucket.write(slot, { ...move.claim, node, host: hostName(config) });
      else {
        Object.assign(slot, { readTo: null, isReady: false });
        await this.#bucket.release(slot);
      }
      const isWritten = entry !== null;
      entry ??= await this.#bucket.read(slot.key);
      // The watch may have brought later news meanwhile.
      if (slot.revision === revision || entry.revision > slot.revision) this.#set(slot, entry);
      if (isWritten && slot.readTo === null) {
        const readTo = await endOfRows(this.#link, store);
        if (this.#isMine(slot)) Object.assign(slot, { readTo, since: now });
      }
    }
    slot.isBusy = false;
  }
}
