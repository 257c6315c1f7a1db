import { addressOf, isSameName, WATCH } from '../agents/names.ts';
import { findPersona, type Persona, personaOf, teamRepos } from '../agents/personas.ts';
import { liveSessions, type Session } from '../agents/sessions.ts';
import type { WatchSettings } from '../agents/watch-settings.ts';
import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { repliesTo, waitingFor } from '../team/mail.ts';
import { POSTS, personaParams, TO_PERSONA } from '../team/post.ts';
import { recentPressure } from '../usage/health.ts';
import { modeIn, readModes } from '../usage/mode.ts';
import { spentQuota } from '../usage/quota.ts';
import { dailyCost } from '../usage/spend/today.ts';
import { type Attempt, liveAttempts } from './attempts.ts';
import type { AgentFacts, World } from './decide.ts';
import type { LiveSession } from './decide-nudge.ts';
import { liveLeases } from './leases.ts';
import { readCluster } from './sharing.ts';
import { wakeSignals } from './signals.ts';
import { readState } from './state.ts';

/** A wake that was cut short through no doing of its agent's starts no cooldown. */
const COOLS_DOWN = "coalesce(outcome, '') NOT IN ('unstarted', 'displaced', 'limited')";
const MAIL_LOOKED_AT = 50;

/** Reads what `decide` needs. The daemon, `watch status` and the window all see the world through this. */
export function readWorld(core: Core, settings: WatchSettings, watchingSince: string | null): World {
  const { store } = core;
  const { limits, work_hours, nudge_for_posts, repos } = settings;
  const [attempts, leases, sessions] = [liveAttempts(core), liveLeases(core), liveSessions(core)];
  const requested = store.column<string>('SELECT agent FROM wake_requests');
  const modes = readModes(core);
  const unfit = readState(core, 'unfit') ?? {};
  const cluster = readCluster(core);
  const lastWake = (where: string, agent = '') => {
    const wake = store.get<Pick<Attempt, 'host' | 'created_at'>>(
      `SELECT host, created_at FROM wake_attempts WHERE ${where} ORDER BY seq DESC LIMIT 1`,
      { agent, me: cluster?.me ?? null },
    );
    return wake ? (cluster?.startOf(wake) ?? wake.created_at) : null;
  };

  const team = teamRepos(core, repos);
  const agents = [...new Set(team.names.map((repo) => findPersona(team.owned, repo).agent))];
  const factsOf = (agent: string): AgentFacts => {
    // An agent that is here is woken only for the repos that are here.
    const isHere = repos.some((repo) => addressOf(repo.agent ?? repo.name) === agent);
    const persona = personaOf(core, agent, isHere ? repos : team.owned);
    const owned = repos.filter(({ name }) => persona.repos.some((repo) => isSameName(repo, name)));
    const signals = wakeSignals(core, persona).filter(
      ({ recipient }) => owned.length > 0 || persona.addresses.includes(recipient),
    );
    // Its own entry. An agent that has only delegated ones is started where its oldest signal was sent.
    // A card is worked on in its own repo.
    const card = signals.findLast((one) => one.card && (requested.includes(agent) || one.mark === 'retry'));
    const home =
      [card?.recipient ?? agent, agent, ...signals.map(({ recipient }) => recipient)]
        .map((address) => owned.find(({ name }) => isSameName(name, address)))
        .find(Boolean) ?? owned[0];
    // By folder too, because watch.toml may have given it another name or agent during the wake.
    const attempt = attempts.find(
      (one) => one.agent === agent || owned.some(({ workdir }) => workdir === one.workdir),
    );
    // A woken agent that only waits for its background tasks takes no step, and so has to be nudged as well.
    const open = sessions.filter(({ id, repo }) =>
      attempt ? attempt.turn === 'background' && attempt.session_id === id : persona.repos.includes(repo),
    );
    return {
      agent,
      home: home?.name ?? null,
      unfit: home && Object.hasOwn(unfit, home.name) ? (unfit[home.name] ?? null) : null,
      // A woken agent sees to all its repos, so one of them in manual mode holds it.
      manual: owned.some(({ name }) => modeIn(modes, name) === 'manual'),
      requested: requested.includes(agent),
      carrying: attempt?.signal_ids ?? null,
      lastWakeAt: signals.length > 0 ? lastWake(`agent = @agent AND ${COOLS_DOWN}`, agent) : null,
      sessions: open.map((session) => sessionFacts(core, persona, session, open)),
      signals,
      leased: leases.filter(({ persona_id }) => persona_id === agent).map(({ signal_id }) => signal_id),
      sharing: cluster?.of(agent) ?? null,
    };
  };
  return {
    ...{ limits, work_hours, nudge_for_posts, watchingSince },
    now: core.clock(),
    pause: readState(core, 'pause'),
    quota: spentQuota(core, limits.quota_panic_threshold_pct),
    limitedUntil: readState(core, 'limited_until'),
    cost: limits.daily_cost_limit > 0 ? dailyCost(core) : null,
    pressure: recentPressure(core, limits),
    inFlight: attempts.length,
    lastWakeAt: lastWake("coalesce(outcome, '') != 'unstarted' AND coalesce(host = @me, true)"),
    agents: agents.map(factsOf),
  };
}

function sessionFacts(core: Core, persona: Persona, session: Session, open: readonly Session[]): LiveSession {
  const { id, state, last_seen_at } = session;
  const mail = core.store.all<Record<keyof LiveSession['mail'][number], number>>(
    `SELECT p.seq, p.wake_depth AS depth, p.kind = 'ask' OR coalesce(+${TO_PERSONA}, false) AS signal,
       ${repliesTo('@own')} AS own
     FROM ${POSTS} WHERE ${waitingFor('all')} AND (signal OR r.repo != '${WATCH}')
     ORDER BY signal DESC, p.seq DESC LIMIT ${MAIL_LOOKED_AT}`,
    {
      ...personaParams(persona),
      now: stamp(core.clock()),
      own: JSON.stringify([id]),
      others: JSON.stringify(open.map((one) => one.id).filter((other) => other !== id)),
    },
  );
  return {
    id,
    idle: state === 'idle',
    last_seen_at,
    mail: mail.map((row) => ({ ...row, signal: row.signal === 1, own: row.own === 1 })),
    nudge:
      core.store.get<LiveSession['nudge']>('SELECT * FROM nudges WHERE session_id = @id', { id }) ?? null,
  };
}
