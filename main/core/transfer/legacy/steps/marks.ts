import { addressOf, isSameName } from '../../../agents/names.ts';
import type { Persona } from '../../../agents/personas.ts';
import { stamp } from '../../../platform/clock.ts';
import type { Transaction } from '../../../store/store.ts';
import { withBroadcasts } from '../../../team/asks.ts';
import { findPost } from '../../../team/post.ts';
import { ledgerEntry } from '../ledger.ts';
import { insertRow, type Move } from '../move.ts';
import type { OldRow } from '../row.ts';
import { KNOWN, type Step, skipped } from '../step.ts';
import { retireAsk } from './posts.ts';

const INBOX = '::hook-drain';

/** A bullpen's read mark or an inbox's cursor. It covers the posts whose key is at most `upTo`. */
export interface ReadMark {
  kind: 'bullpen' | 'inbox';
  repo: string;
  upTo: string;
}

export function readMarkOf(row: OldRow): ReadMark {
  const reader = row.text('reader_repo');
  const isInbox = reader.endsWith(INBOX);
  // Only a cursor tells apart the posts of one instant. `~` sorts after every id.
  const id = (isInbox && row.maybe('last_read_id')?.toLowerCase()) || '~';
  return {
    kind: isInbox ? 'inbox' : 'bullpen',
    repo: isInbox ? reader.slice(0, -INBOX.length) : reader,
    upTo: row.exactTime('last_read_at') + id,
  };
}

/** Only counts them. `carryMail` applies them, since a mark also covers posts that come in a later run. */
export const boardReads: Step = {
  table: 'board_reads',
  key: 'reader_repo',
  time: 'last_read_at',
  writes: [],
  begin: (move) => (row) => {
    const { upTo, repo } = readMarkOf(row);
    if (repo.includes('::')) return skipped('it is the cursor of a lane that Legion does not have');
    const { seen, note } = ledgerEntry<string>(move.context, 'board_reads', row.text('reader_repo'));
    if (seen !== undefined && seen >= upTo) return KNOWN;
    return { is: seen ? 'updated' : 'added', write: (tx) => note(tx, upTo) };
  },
};

export const watchHandled: Step = {
  table: 'watch_handled',
  key: 'signal_id',
  time: 'handled_at',
  writes: ['retired_asks', 'wake_marks'],
  begin: (move) => (row) => {
    const { context } = move;
    const [id, repo] = [row.text('signal_id').toLowerCase(), row.text('repo_name')];
    const { seen, note } = ledgerEntry<true>(context, 'watch_handled', `${id} ${addressOf(repo)}`);
    if (seen) return KNOWN;
    if (!move.posts.has(id)) return skipped('its signal is not in the file');
    if (isDelegated(move, move.repo(repo)))
      return skipped("a delegated repo's mark does not mean that its agent saw the signal");
    return {
      is: 'added',
      write(tx) {
        note(tx, true);
        const [post, persona] = [findPost(context, id), move.persona(repo)];
        // There, a mention anywhere in the text was marked too.
        if (!post || !withBroadcasts(persona).addresses.includes(post.recipient ?? '')) return;
        const isLive = (post.expires_at ?? 'Z') > stamp(context.clock());
        if (isLive)
          insertRow(tx, 'wake_marks', { agent: persona.agent, signal_id: id, mark: 'handled', failures: 0 });
        if (post.kind !== 'ask') return;
        retireAsk(move, tx, post, persona, row.maybeTime('handled_at') ?? post.created_at, null);
        if (isLive) deliver(tx, persona, post.seq);
      },
    };
  },
};

/** The Rust daemon marked such a repo's signals at once, and woke its owner's entry for them. */
function isDelegated({ watched }: Move, repo: string): boolean {
  const owner = watched.find(({ name }) => isSameName(name, repo))?.agent;
  return Boolean(owner && !isSameName(owner, repo) && watched.some(({ name }) => isSameName(name, owner)));
}

export function deliver(tx: Transaction, { agent }: Pick<Persona, 'agent'>, seq: number): void {
  tx.run(
    `INSERT OR IGNORE INTO deliveries SELECT @agent, @seq
     WHERE @seq > coalesce((SELECT settled_seq FROM mailboxes WHERE agent = @agent), 0)`,
    { agent, seq },
  );
}
