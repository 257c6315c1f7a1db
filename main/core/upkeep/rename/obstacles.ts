import { addressOf, isSameName } from '../../agents/names.ts';
import { liveSessions } from '../../agents/sessions.ts';
import type { WatchedRepo } from '../../agents/watch-file.ts';
import { IDENTITY } from '../../memory/reflection.ts';
import { liveRoots } from '../../memory/roots.ts';
import type { Core } from '../../operation/context.ts';
import { shellWord } from '../../platform/text.ts';
import { liveAttempts } from '../../watch/attempts.ts';
import { type Plan, type Side, travels } from './plan.ts';

/** Why the rename cannot go ahead, with the next step, or null when it can. */
export function obstacleTo(core: Core, watched: readonly WatchedRepo[], plan: Plan): string | null {
  const clash = plan.merges && clashOf(core, plan);
  if (clash) return `"${plan.to.name}" is taken, and the two cannot be merged: ${clash}.`;
  return groupProblem(watched, plan) ?? activity(core, plan);
}

function groupProblem(watched: readonly WatchedRepo[], { from, to }: Plan): string | null {
  const group = watched
    .flatMap((repo) => repo.broadcast_tags)
    .find((tag) => isSameName(tag, from.name) || isSameName(tag, to.name));
  if (!group) return null;
  return `"${group}" is the name of a group, so signals to it would reach the wrong agents. Change it under broadcast_tags in watch.toml first.`;
}

/** A running agent has the old name in its environment, and would go on writing under it. */
function activity(core: Core, { from, to, agent }: Plan): string | null {
  const affected = [from, to].flatMap(({ name, persona }) =>
    persona.agent === agent ? name : persona.repos,
  );
  const isAffected = ({ repo }: { repo: string }) => affected.some((name) => isSameName(name, repo));
  const wake = liveAttempts(core).find(isAffected);
  if (wake)
    return `${wake.repo} is being woken. Wait for that to end, or run \`legion watch stop ${shellWord(wake.agent)}\`.`;
  const session = liveSessions(core).find(isAffected);
  return session ? `${session.repo} has a live session, in ${session.cwd}. End it first.` : null;
}

function clashOf(core: Core, { from, to }: Plan): string | null {
  if (from.entry && to.entry)
    return `watch.toml has an entry for each. Choose another name, or run \`legion watch remove ${shellWord(from.name)}\``;
  if (from.watched && to.watched && from.persona.agent !== to.persona.agent)
    return 'watch.toml has them as two agents. Choose another name, or give their repos one agent there';

  // Other machines have their own watch.toml, and could not tell whose the mail and claims become.
  const delegated = [from, to].find(({ name, persona }) => persona.agent !== addressOf(name));
  if (delegated && travels(core))
    return `${delegated.name} belongs to the agent ${delegated.persona.agent}, and in a cluster only repos that are their own agents merge. Choose another name`;

  const [root, other] = [from, to].map(({ name }) => liveRoots(core, name, IDENTITY, 1)[0]);
  if (root && other)
    return `each has an identity. Archive one first, with \`legion forget --id ${other.id} --persist\``;

  const [number] = core.store.column<number>(
    `WITH taken AS (SELECT repo, number FROM issues UNION ALL SELECT repo, number FROM pulls)
     SELECT number FROM taken WHERE repo = @from INTERSECT SELECT number FROM taken WHERE repo = @to`,
    { from: from.name, to: to.name },
  );
  if (number !== undefined) return `each has a local issue or pull request #${number}. Choose another name`;
  return hiddenIssues(core, from, to) ?? hiddenIssues(core, to, from);
}

function hiddenIssues({ store }: Core, local: Side, { entry }: Side): string | null {
  if (!entry?.github || !store.number('SELECT 1 FROM issues WHERE repo = @name', { name: local.name }))
    return null;
  return `the local issues of ${local.name} would be hidden by those of ${entry.github}. Choose another name`;
}
