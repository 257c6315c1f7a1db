import { isSameName } from '../agents/names.ts';
import { findPersona, knownRepos, personaOf } from '../agents/personas.ts';
import { lastSeen, liveSessions, type Session } from '../agents/sessions.ts';
import { readWatchedRepos } from '../agents/watch-file.ts';
import { IDENTITY, type Reflection } from '../memory/reflection.ts';
import { liveRoots } from '../memory/roots.ts';
import { card } from '../memory/tiers.ts';
import type { Core } from '../operation/context.ts';
import { cut, preview } from '../platform/text.ts';
import { pendingAsks } from '../team/asks.ts';
import { lastCheckpoint } from '../team/checkpoints.ts';
import { countWaitingMail } from '../team/mail.ts';
import type { Post } from '../team/post.ts';
import { tasksOf } from '../team/tasks.ts';
import { claimedItems } from '../work/queue.ts';

export type AgentState = 'working' | 'idle' | 'asleep';

/** One agent as the Team view shows it. */
export interface Teammate {
  agent: string;
  state: AgentState;
  /** `workdir` is null for a repo that is not in watch.toml. */
  repos: { name: string; workdir: string | null; reflections: number }[];
  /** Its live sessions. */
  sessions: Session[];
  last_seen_at: string | null;
  /** The first sentence of its identity. */
  identity: string | null;
  checkpoint: Reflection | null;
  /** The asks addressed to it that it has not replied to, oldest first. */
  asks: Post[];
  waiting_mail: number;
  /** The issues that it is on, and then the tasks that it has taken. `id` is the card's. */
  work: { id: string; title: string; blocked: boolean }[];
}

const SHOWN_LENGTH = 4000;
const shortened = <Note extends Reflection>(note: Note) => ({ ...note, text: cut(note.text, SHOWN_LENGTH) });

/** Every known agent, in name order. */
export function roster(core: Core): Teammate[] {
  const watched = readWatchedRepos(core.config);
  const live = liveSessions(core);
  const byAgent = Map.groupBy(knownRepos(core), (repo) => findPersona(watched, repo).agent);
  const claimed = claimedItems(core);
  return [...byAgent]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([agent, names]) => {
      const persona = personaOf(core, agent);
      const sessions = live.filter((session) => names.includes(session.repo));
      const [identity] = names.flatMap((name) => liveRoots(core, name, IDENTITY, 1));
      const [checkpoint] = names
        .flatMap((name) => lastCheckpoint(core, name, null) ?? [])
        .sort((a, b) => b.seq - a.seq);
      return {
        agent,
        state: stateOf(sessions),
        repos: names.map((name) => ({
          name,
          workdir: watched.find((repo) => isSameName(repo.name, name))?.workdir ?? null,
          reflections: core.store.number('SELECT count(*) FROM reflections WHERE repo = @name', { name }),
        })),
        sessions,
        last_seen_at:
          names
            .flatMap((name) => lastSeen(core, name) ?? [])
            .sort()
            .at(-1) ?? null,
        identity: identity ? cut(card(identity.text), 200) : null,
        checkpoint: checkpoint ? shortened(checkpoint) : null,
        asks: pendingAsks(core, persona, { directed: true }).map(shortened),
        waiting_mail: countWaitingMail(core, persona),
        work: [
          ...claimed
            .filter(({ claim }) => claim?.agent === agent)
            .map(({ number, title, claim }) => ({
              id: `${claim?.repo}#${number}`,
              title,
              blocked: claim?.state === 'blocked',
            })),
          ...tasksOf(core, persona)
            .filter(({ status }) => status !== 'pending')
            .map(({ id, text, status }) => ({
              id,
              title: preview(text, 256),
              blocked: status === 'blocked',
            })),
        ],
      };
    });
}

function stateOf(sessions: readonly Session[]): AgentState {
  if (sessions.length === 0) return 'asleep';
  return sessions.some(({ state }) => state === 'working') ? 'working' : 'idle';
}
