import { randomBytes } from 'node:crypto';
import type { Core } from '../../operation/context.ts';
import { stamp } from '../../platform/clock.ts';
import { readInstall } from '../../platform/install.ts';
import { isObject } from '../../platform/jsonl.ts';
import { MIGRATIONS } from '../../store/migrations/index.ts';
import { NEW_ORIGIN } from '../../store/origin.ts';
import type { Link } from './connect.ts';
import { dropRefusals } from './refusals.ts';
import { FORMAT, seal, unseal } from './seal.ts';
import { countOf, type FoundMark, standingOf } from './standing.ts';
import { advance, type LinkState, readLinkState, readOrigin, saveLinkState } from './state.ts';
import { markOf, openStream, STREAMS } from './streams.ts';

const NOTICES = {
  lost: 'The server no longer had all that this machine had sent, so everything is sent and read again.',
  twin: 'Another machine had the identity of this one, as a clone of its disk does, so this one took a new identity.',
};

/** One stretch of replication, from the greeting to the first failure. */
export interface Run {
  core: Core;
  link: Link;
  id: string;
  /** Where its first mark is. This node's messages after that are its own. */
  firstSeq: number;
  /** From where on this node's messages are all under its present key. */
  keySeq: number;
  /** Whether what this process had sent before is void. */
  isAfresh: boolean;
  /** Writes a mark. It fails when the last one is gone, or another has been written over it. */
  mark(): Promise<void>;
  /** Whether the last mark is still there. It writes nothing. */
  isMarked(): Promise<boolean>;
}

export const runIn = (value: unknown) =>
  isObject(value) && typeof value.run === 'string' ? value.run : null;

/** Compares the server with what this store remembers, and sets the cursors. Null when the store became another node. */
export async function greet(core: Core, link: Link, note: (text: string) => void): Promise<Run | null> {
  const { store } = core;
  const [rows, samples] = [await openStream(link, 'rows'), await openStream(link, 'samples')];
  const found = await findMark(link);
  const state = readLinkState(store);
  const facts = { node: link.node, key_id: link.keys.id };
  const { sent_seq } = readOrigin(store);
  const standing = standingOf(state, { ...facts, sent_seq, mark: found, last_seq: rows.state.last_seq });
  if (standing === 'lost' || standing === 'twin') {
    note(NOTICES[standing]);
    saveLinkState(core, { notice: NOTICES[standing], notice_at: stamp(core.clock()) });
  }
  if (standing === 'twin') {
    // The two may have written over each other's rows, so the other is made to send everything too.
    if (state.run) await publishMark(link, '0');
    store.write((tx) => {
      tx.run(`UPDATE origin SET id = ${NEW_ORIGIN}`);
      tx.changed('origin', '');
    });
    return null;
  }

  const wasStored = state.next_run === null || state.next_run === found?.run;
  const run = wasStored ? (state.next_run ?? state.run) : state.run;
  const id = (!wasStored && state.next_run) || `${countOf(run) + 1}.${randomBytes(8).toString('hex')}`;
  const reader = `${readInstall().version} ${MIGRATIONS.length} ${FORMAT}`;
  const isAfresh = standing !== 'known';
  store.write((tx) => {
    const fields: Partial<LinkState> = { ...facts, reader, run, next_run: id };
    if (isAfresh) Object.assign(fields, { refilling: 1, mark_seq: 0 });
    const mustReread = isAfresh || reader !== state.reader;
    const isFromStart = (mustReread && dropRefusals(tx)) || isAfresh;
    // Past the mark, the server may have lost messages and given their places to others.
    fields.rows_seq = isFromStart ? 0 : Math.min(state.rows_seq, found?.seq ?? 0);
    if (isFromStart || samples.state.last_seq < state.samples_seq) fields.samples_seq = 0;
    advance(core, link.node, fields);
  });

  let seq = found?.seq ?? 0;
  async function mark(): Promise<void> {
    seq = await publishMark(link, id, seq);
    advance(core, link.node, { run: id, next_run: null, mark_seq: seq });
  }
  await mark();
  const isMarked = async () => (await findMark(link))?.seq === seq;
  const keySeq = isAfresh ? seq : state.mark_seq;
  return { core, link, id, firstSeq: seq, keySeq, isAfresh, mark, isMarked };
}

async function findMark({ jsm, keys, node }: Link): Promise<FoundMark | null> {
  const message = await jsm.streams.getMessage(STREAMS.rows, { last_by_subj: markOf(node) });
  if (!message) return null;
  const opened = unseal(keys, message.subject, message.data);
  return { seq: message.seq, run: opened.ok ? runIn(opened.value) : null };
}

async function publishMark({ js, keys, node }: Link, run: string, lastSubjectSequence?: number) {
  const subject = markOf(node);
  return (await js.publish(subject, seal(keys, subject, { run }), { expect: { lastSubjectSequence } })).seq;
}
