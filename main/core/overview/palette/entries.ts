import { findPersona, knownRepos } from '../../agents/personas.ts';
import { readWatchedRepos } from '../../agents/watch-file.ts';
import { IDENTITY } from '../../memory/reflection.ts';
import { liveRoots } from '../../memory/roots.ts';
import type { Core } from '../../operation/context.ts';
import { DAY, stamp } from '../../platform/clock.ts';
import { preview } from '../../platform/text.ts';
import { knownIssues } from '../../sources/cache.ts';
import { POSTS } from '../../team/post.ts';
import { selectTasks, UNFINISHED } from '../../team/tasks.ts';

export type StoredKind = 'agent' | 'card' | 'document' | 'reflection' | 'post';

/** One thing that the palette can find. */
export interface Entry {
  /** What its view's address takes. */
  id: string;
  title: string;
  /** Where it belongs, shown beside the title. */
  detail: string;
  /** Words that find it, and are not shown. */
  keywords: string;
  at: string | null;
}

interface Source {
  /** The tables whose changes make it stale. */
  tables: readonly string[];
  /** The newest first. */
  read(core: Core): Entry[];
}

// The bounds that keep the palette instant on any store. Recall reaches the rest.
const MOST = { reflections: 2000, posts: 1000, cards: 2000, documents: 1000 };
const TEXT_LENGTH = 600;
const ENDED_FOR_DAYS = 30;

export const SOURCES: Readonly<Record<StoredKind, Source>> = {
  agent: { tables: ['repos', 'reflections', 'watch.toml'], read: agents },
  card: { tables: ['issues', 'mirrored_issues', 'tasks', 'repos', 'watch.toml'], read: cards },
  document: { tables: ['documents'], read: documents },
  reflection: { tables: ['reflections'], read: reflections },
  post: { tables: ['reflections', 'posts'], read: posts },
};

const joined = (...parts: (string | null | false)[]) => parts.filter(Boolean).join(' · ');

/** On one line, without the Markdown marks that only clutter a row. */
const lineOf = (text: string) => preview(text.replace(/^#{1,6} |^```.*|`|\*\*/gm, ''), TEXT_LENGTH);

function agents(core: Core): Entry[] {
  const watched = readWatchedRepos(core.config);
  const byAgent = Map.groupBy(knownRepos(core), (repo) => findPersona(watched, repo).agent);
  return [...byAgent].map(([agent, repos]) => {
    const [identity] = repos.flatMap((repo) => liveRoots(core, repo, IDENTITY, 1));
    const owned = repos.join().toLowerCase() !== agent && repos.join(', ');
    const detail = joined(owned, identity ? preview(identity.text, 100) : null);
    return { id: agent, title: agent, detail, keywords: '', at: null };
  });
}

function cards(core: Core): Entry[] {
  const since = stamp(core.clock(), -ENDED_FOR_DAYS * DAY);
  // Two checkouts of one GitHub repo have the same issues.
  const issues = new Map(
    knownRepos(core)
      .toReversed()
      .flatMap((repo) => knownIssues(core, repo, since).map((one) => [one.key, one])),
  );
  const tasks = selectTasks(core, `WHERE ${UNFINISHED} OR updated_at >= @since`, { since });
  return [
    ...[...issues.values()].map(({ repo, number, title, state, labels, updated_at }) => ({
      id: `${repo}#${number}`,
      title: lineOf(title),
      detail: joined(`${repo}#${number}`, state === 'closed' && state),
      keywords: labels.join(' '),
      at: updated_at,
    })),
    ...tasks.map(({ id, text, to_repo, status, updated_at }) => ({
      id,
      title: lineOf(text),
      detail: joined(`task for ${to_repo}`, (status === 'done' || status === 'cancelled') && status),
      keywords: '',
      at: updated_at,
    })),
  ]
    .sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
    .slice(0, MOST.cards);
}

function documents({ store }: Core): Entry[] {
  return store
    .all<Entry>(
      `SELECT name AS id, coalesce(title, name) AS title, iif(name = id OR title IS NULL, doc_type, name) AS detail,
         concat_ws(' ', doc_type, surface, owner) AS keywords, updated_at AS at
       FROM documents WHERE archived_at IS NULL ORDER BY updated_at DESC LIMIT ${MOST.documents}`,
    )
    .map(tidied);
}

function reflections({ store }: Core): Entry[] {
  return store
    .all<Entry>(
      `SELECT id, substr(text, 1, ${TEXT_LENGTH}) AS title, concat_ws(' · ', repo, domain) AS detail,
         tags AS keywords, created_at AS at
       FROM reflections WHERE audience = 'self' AND archived_at IS NULL
       ORDER BY created_at DESC, seq DESC LIMIT ${MOST.reflections}`,
    )
    .map(tidied);
}

/** A signal shows its note, and is found by its header too. */
function posts({ store }: Core): Entry[] {
  return store
    .all<Entry>(
      `SELECT r.id, substr(r.text, p.note_start + 1, ${TEXT_LENGTH}) AS title,
         concat_ws(' → ', r.repo, p.recipient) AS detail, r.created_at AS at,
         concat_ws(' ', r.tags, r.domain, substr(r.text, 1, min(p.note_start, ${TEXT_LENGTH}))) AS keywords
       FROM ${POSTS} WHERE r.archived_at IS NULL ORDER BY p.seq DESC LIMIT ${MOST.posts}`,
    )
    .map(tidied);
}

function tidied(entry: Entry): Entry {
  return { ...entry, title: lineOf(entry.title) };
}
