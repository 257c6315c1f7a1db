import { readPeers } from '../agents/hosts.ts';
import { isSameName } from '../agents/names.ts';
import { findPersona, personaOf, teamRepos } from '../agents/personas.ts';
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
import { type Attempt, liveAttempts } from '../watch/attempts.ts';
import type { Verdict } from '../watch/decide.ts';
import type { Hold } from '../watch/holds.ts';
import { currentVerdicts } from '../watch/status.ts';
import { claimedItems } from '../work/queue.ts';
import { type Home, homesOf } from './homes.ts';

export type AgentState = 'working' | 'idle' | 'held' | 'asleep';

/** One agent as the Team view shows it. */
export interface Teammate {
  agent: string;
  state: AgentState;
  /** `workdir` is null for a repo that is not in watch.toml. */
  repos: { name: string; workdir: string | null; reflections: number }[];
  /** The other machines that have it. What it does on one of them counts for its `state`. */
  elsewhere: Home[];
  /** Its live sessions here. */
  sessions: Session[];
  /** The wake that is running it. */
  wake: Attempt | null;
  /** The asks and answers that no wake has settled, each with why it waits. */
  waiting: Verdict['waiting'];
  /** Why it is held. */
  hold: Hold | null;
  /** Whether it waits for the operator to start it. */
  manual: boolean;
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

/** With these no wake is on its way here, so the agent is simply asleep. */
const NOT_HELD: readonly Hold['code'][] = [
  'no-daemon',
  'unwatched',
  'unanswered',
  'dismissed',
  'old',
  'remote',
  'elsewhere',
];

const SHOWN_LENGTH = 4000;
const shortened = <Note extends Reflection>(note: Note) => ({ ...note, text: cut(note.text, SHOWN_LENGTH) });

/** Every known agent, in name order. */
export function roster(core: Core): Teammate[] {
  const watched = readWatchedRepos(core.config);
  const live = liveSessions(core);
  const [{ names: all, owned }, peers] = [teamRepos(core, watched), readPeers(core)];
  const byAgent = Map.groupBy(all, (repo) => findPersona(owned, repo).agent);
  const claimed = claimedItems(core);
  const [wakes, { world, verdicts }] = [liveAttempts(core), currentVerdicts(core)];
  return [...byAgent]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([agent, names]) => {
      const persona = personaOf(core, agent, owned);
      const elsewhere = homesOf(peers, agent);
      const sessions = live.filter((session) => names.includes(session.repo));
      const [identity] = names.flatMap((name) => liveRoots(core, name, IDENTITY, 1));
      const [checkpoint] = names
        .flatMap((name) => lastCheckpoint(core, name, null) ?? [])
        .sort((a, b) => b.seq - a.seq);
      const wake = wakes.find((one) => one.agent === agent) ?? null;
      const { waiting = [], step } = verdicts.find((one) => one.agent === agent) ?? {};
      // A wake that the operator asked for can wait at the cap with no signal.
      const queued = step?.do === 'wait' && step.hold?.code === 'cap' ? step.hold : null;
      const hold = waiting.find((one) => one.hold && !NOT_HELD.includes(one.hold.code))?.hold ?? queued;
      const state = stateOf([...sessions, ...elsewhere], wake, hold);
      return {
        agent,
        state,
        wake,
        waiting,
        hold: state === 'held' ? hold : null,
        manual: world.agents.some((one) => one.agent === agent && one.manual),
        repos: names.map((name) => ({
          name,
          workdir: watched.find((repo) => isSameName(repo.name, name))?.workdir ?? null,
          reflections: core.store.number('SELECT count(*) FROM reflections WHERE repo = @name', { name }),
        })),
        elsewhere,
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

function stateOf(places: readonly (Session | Home)[], wake: Attempt | null, hold: Hold | null): AgentState {
  if (wake || places.some(({ state }) => state === 'working')) return 'working';
  if (places.some(({ state }) => state !== 'asleep' && state !== 'away')) return 'idle';
  return hold ? 'held' : 'asleep';
}
