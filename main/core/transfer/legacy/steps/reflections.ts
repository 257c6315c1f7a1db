import { registerRepo } from '../../../agents/checkouts.ts';
import { CHECKPOINT, findReflection, IDENTITY } from '../../../memory/reflection.ts';
import { indexedTerms, indexReflection, unindexReflection } from '../../../memory/search-index.ts';
import { maskSecrets } from '../../../platform/secrets.ts';
import { MAX_TEXT_BYTES, splitList } from '../../../platform/text.ts';
import { updateFact } from '../../../store/facts.ts';
import type { Transaction } from '../../../store/store.ts';
import { loadVerbs } from '../../../team/verbs.ts';
import { type Entry, ledgerOf } from '../ledger.ts';
import { derivedId, insertRow, type Move } from '../move.ts';
import { type OldRow, unfit } from '../row.ts';
import { type Decision, KNOWN, type Step } from '../step.ts';
import { stampOf } from '../times.ts';
import { addPost, addResolution } from './posts.ts';

/** What the Rust Legion can change about a reflection after storing it. */
interface Seen {
  domain: string | null;
  archived_at: string | null;
  boosts: number;
  resolved_at: string | null;
  decision: string | null;
}

interface Old {
  id: string;
  created_at: string;
  row: OldRow;
  now: Seen;
  entry: Entry<Seen>;
}

/** Each boost is a row here, so a damaged count must not fill the disk. */
const MAX_BOOSTS = 10_000;

export const reflections: Step = {
  table: 'reflections',
  key: 'id',
  time: 'created_at',
  writes: ['reflections', 'posts', 'boosts', 'resolutions', 'retired_asks'],
  begin(move) {
    const waking = loadVerbs(move.context).flatMap(({ name, wakes }) => (wakes ? name : []));
    const registered = new Set<string>();
    const entryOf = ledgerOf<Seen>(move.context, 'reflections');
    return (row) => {
      const [id, exact] = [row.text('id').toLowerCase(), row.exactTime('created_at')];
      const created_at = stampOf(exact);
      const entry = entryOf(id);
      if (entry.seen) move.remaining.add(id);
      const old = { id, created_at, row, now: seenIn(row, created_at), entry };
      const isNew = !entry.seen && !move.hasHad('reflections', id);
      const decision = isNew ? add(move, old, waking, registered) : update(move, old);
      if (isPost(row)) move.posts.set(id, exact + id);
      return decision;
    };
  },
};

const isPost = (row: OldRow) => row.maybe('audience')?.toLowerCase() === 'team';

function seenIn(row: OldRow, created_at: string): Seen {
  const named = row.maybe('domain');
  const domain = named && maskSecrets(named).text.toLowerCase();
  return {
    domain: domain === 'snooze' ? CHECKPOINT : domain,
    archived_at: row.maybeTime('archived_at', created_at),
    boosts: Math.min(Math.max(row.maybeInteger('recall_count') ?? 0, 0), MAX_BOOSTS),
    resolved_at: isPost(row) ? row.maybeTime('resolved_at', created_at) : null,
    decision: row.maybe('resolved_by_reflection_id')?.toLowerCase() ?? null,
  };
}

function add(move: Move, old: Old, waking: readonly string[], registered: Set<string>): Decision {
  const { id, created_at, row, now } = old;
  const given = row.text('text').replace(/\r\n?/g, '\n').replaceAll('\0', '').trim();
  if (given === '') throw unfit('its text is empty');
  if (Buffer.byteLength(given) > MAX_TEXT_BYTES) throw unfit('its text is over the limit of 1 MiB');
  const [repo, typedTags] = [move.repo(row.text('repo')), row.maybe('tags')];
  const [text, tags] = [move.mask(given), typedTags ? splitList(move.mask(typedTags)) : []];
  const { domain, archived_at } = now;
  const parent_id = row.maybe('parent_id')?.toLowerCase() ?? null;
  const updated_at = row.maybeTime('updated_at');
  const columns = {
    ...move.provenance(id, created_at, updated_at ?? created_at),
    ...{ repo, audience: isPost(row) ? 'team' : 'self', domain, tags: tags.join(), parent_id },
    ...{ updated_at, archived_at, text },
  };
  if (domain === IDENTITY) move.identities.set(id, columns);
  const terms = indexedTerms({ text, tags });
  let seq: number | null = null;
  return {
    is: 'added',
    index: (tx) => seq !== null && indexReflection(tx, { seq, repo, text, tags, archived_at }, terms),
    write(tx) {
      seq = insertRow(tx, 'reflections', columns);
      if (seq === null) return;
      if (!registered.has(repo)) registerRepo(move.context, repo);
      registered.add(repo);
      if (isPost(row)) addPost(move, tx, { ...columns, seq, tags }, row, waking);
      addBoosts(move, tx, old, seq, 0);
      addResolution(move, tx, id, now);
      old.entry.note(tx, now);
    },
  };
}

/** Takes each change there, unless the same thing was changed here as well. */
function update(move: Move, old: Old): Decision {
  const { context } = move;
  const { id, now, entry } = old;
  const isSame = (seen: Seen) => JSON.stringify(seen) === JSON.stringify(now);
  if (entry.seen && isSame(entry.seen)) return KNOWN;
  const found = findReflection(context, id);
  if (!found) return KNOWN;
  // Without an entry it came by another road, and only boosts that it lacks are surely new.
  const before = entry.seen ?? { ...now, boosts: Math.min(now.boosts, found.recall_count) };
  if (isSame(before)) return KNOWN;
  return {
    is: 'updated',
    write(tx) {
      const here = findReflection(context, id);
      if (!here) return;
      const [domain, archived_at] = (['domain', 'archived_at'] as const).map(
        (field) => (here[field] === before[field] ? now : here)[field],
      ) as [string | null, string | null];
      if (domain !== here.domain || archived_at !== here.archived_at) {
        updateFact(context, 'reflections', id, { domain, archived_at });
        unindexReflection(tx, here);
        indexReflection(tx, { ...here, archived_at });
      }
      addBoosts(move, tx, old, here.seq, before.boosts);
      addResolution(move, tx, id, now);
      entry.note(tx, now);
    },
  };
}

/** Only the time of the last boost was kept there, so each one gets that. */
function addBoosts(move: Move, tx: Transaction, old: Old, seq: number, had: number): void {
  const { id, created_at, row, now } = old;
  if (now.boosts <= had) return;
  const last = row.maybeTime('last_recalled_at') ?? created_at;
  let count = 0;
  for (let number = had + 1; number <= now.boosts; number++) {
    const provenance = move.provenance(derivedId(created_at, 'boost', id, number), last);
    if (insertRow(tx, 'boosts', { ...provenance, reflection_id: id }) !== null) count += 1;
  }
  if (count === 0) return;
  tx.run(
    `INSERT INTO boost_totals VALUES (@seq, @count, @last)
     ON CONFLICT DO UPDATE SET count = count + @count, last_at = max(last_at, @last)`,
    { seq, count, last },
  );
}
