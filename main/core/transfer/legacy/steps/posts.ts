import { addressOf } from '../../../agents/names.ts';
import type { Persona } from '../../../agents/personas.ts';
import type { Reflection } from '../../../memory/reflection.ts';
import type { Transaction } from '../../../store/store.ts';
import { isAskBetween } from '../../../team/asks.ts';
import { expiryOf } from '../../../team/lifetime.ts';
import { findPost, type Post } from '../../../team/post.ts';
import { type ParsedSignal, parseSignal } from '../../../team/signal-text.ts';
import { derivedId, insertRow, type Move } from '../move.ts';
import type { OldRow } from '../row.ts';

type Stored = Pick<
  Reflection,
  'seq' | 'id' | 'repo' | 'text' | 'domain' | 'tags' | 'parent_id' | 'created_at'
>;

/** Puts a reflection on the bullpen. The Rust Legion kept nothing of a signal but its text. */
export function addPost(
  move: Move,
  tx: Transaction,
  post: Stored,
  row: OldRow,
  waking: readonly string[],
): void {
  const { seq, id, repo, parent_id, created_at } = post;
  const parsed = parseSignal(post.text);
  const signal = parsed && {
    ...parsed,
    recipient: parsed.recipient && addressOf(move.renamed(parsed.recipient)),
  };
  const ask = signal && askNamedBy(move, signal, repo);
  const parent = parent_id ? findPost(move.context, parent_id) : undefined;
  const isAsk = signal?.recipient && waking.includes(signal.verb ?? '');
  insertRow(tx, 'posts', {
    seq,
    thread_id: (parent ?? ask)?.thread_id ?? id,
    // Null there is no promise of for ever: a post that came by sync, or before lifetimes, has none.
    expires_at: row.maybeInteger('evergreen')
      ? null
      : (row.maybeTime('expires_at') ?? expiryOf(post, new Date(created_at))),
    kind: !signal ? 'musing' : isAsk ? 'ask' : 'signal',
    recipient: signal?.recipient ?? null,
    verb: signal?.verb ?? null,
    status: signal?.status ?? null,
    details: signal && JSON.stringify(signal.details),
    note_start: signal?.noteStart ?? 0,
    resolves: ask && signal.verb === 'answer' ? ask.id : null,
  });
  // Handled marks were pruned after a week there, so the reply itself has to retire its ask.
  if (ask) retireAsk(move, tx, ask, move.persona(repo), created_at, id);
}

function askNamedBy(move: Move, { recipient, details }: ParsedSignal, author: string): Post | undefined {
  if (!recipient || !details.resolves) return undefined;
  const ask = findPost(move.context, details.resolves.toLowerCase());
  if (!ask) return undefined;
  const asker = move.persona(ask.repo);
  const isReply = asker.addresses.includes(recipient) && isAskBetween(ask, asker, move.persona(author));
  return isReply ? ask : undefined;
}

export function retireAsk(
  move: Move,
  tx: Transaction,
  ask: Post,
  { agent }: Persona,
  at: string,
  reply_id: string | null,
): void {
  const provenance = move.provenance(derivedId(ask.created_at, 'retired', ask.id, agent), at);
  insertRow(tx, 'retired_asks', { ...provenance, ask_id: ask.id, agent, reply_id });
}

export function addResolution(
  move: Move,
  tx: Transaction,
  post_id: string,
  { resolved_at, decision }: { resolved_at: string | null; decision: string | null },
): void {
  if (!resolved_at) return;
  const { store } = move.context;
  const provenance = (...seed: string[]) =>
    move.provenance(derivedId(resolved_at, post_id, ...seed), resolved_at);
  if (!store.number('SELECT 1 FROM resolutions WHERE post_id = @post_id', { post_id }))
    insertRow(tx, 'resolutions', { ...provenance('resolution'), post_id });
  if (!decision || decision === post_id) return;
  const link = { post_id, decision_id: decision };
  if (
    !store.number(
      'SELECT 1 FROM decision_links WHERE post_id = @post_id AND decision_id = @decision_id',
      link,
    )
  )
    insertRow(tx, 'decision_links', { ...provenance('decision', decision), ...link });
}
