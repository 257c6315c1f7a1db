import path from 'node:path';
import { OPERATOR } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import { dispatch, type Result } from '../api/registry.ts';
import { refreshInventory } from '../code/inventory/refresh.ts';
import { handleHook } from '../hooks/handle.ts';
import type { Actor, Core } from '../operation/context.ts';
import { type Failure, LegionError } from '../platform/errors.ts';
import { isObject } from '../platform/jsonl.ts';
import { createCheckout, sampleGit, stageFiles, withoutGitSettings } from './checkouts.ts';
import { nameHost, seedCluster, seedConflict } from './cluster.ts';
import { REPOS, STEPS } from './content/index.ts';
import { seedHost } from './host.ts';
import type { Step } from './script.ts';
import { seedSpend } from './spend.ts';
import { playWake } from './wake.ts';

/** Fills an empty store with the sample team, by the roads that real agents use. Its repos go in `folder`. */
export async function seedDemo(host: Core, folder: string): Promise<void> {
  const start = host.clock().getTime();
  const steps = STEPS.toSorted((a, b) => b.ago - a.ago);
  // A demo may be started from a real agent's shell, whose session and files the sample hooks must not touch.
  const own = Object.entries(host.config.env).filter(([name]) => !/^(CLAUDE|LEGION)_/.test(name));
  const env = withoutGitSettings(Object.fromEntries(own), folder);
  const at = (ago: number): Core => ({
    store: host.store,
    config: { ...host.config, env: { ...env, LEGION_NO_DAEMON: '1' }, cwd: null },
    clock: () => new Date(start - ago),
  });

  const first = at(steps[0]?.ago ?? 0);
  nameHost(first);
  for (const repo of REPOS) {
    const { name, agent } = repo;
    await run(first, { kind: 'operator' }, 'watch.add', {
      path: createCheckout(first, folder, repo),
      name,
      agent,
    });
  }

  const ids = new Map<unknown, string>();
  for (const step of steps) await play(at(step.ago), step, folder, ids);
  seedHost(at);
  seedCluster(at);
  seedConflict(at(0));
  await seedSpend(at(0), folder);
}

async function play(core: Core, step: Step, folder: string, ids: Map<unknown, string>): Promise<void> {
  if ('wake' in step) return playWake(core, step);
  const workdir = path.join(folder, step.repo);
  if ('files' in step) return stageFiles(core, workdir, step.files);
  if ('git' in step) return sampleGit(core, workdir, step.git);
  if ('trusts' in step) {
    const subject = { repo: step.repo, subject: step.trusts };
    const { hash } = (await run(core, { kind: 'operator' }, 'trust.show', subject)) as Result<'trust.show'>;
    return void (await run(core, { kind: 'operator' }, 'trust.grant', { ...subject, hash }));
  }
  if ('inventory' in step) return void (await refreshInventory(core, step.repo, workdir));
  if ('event' in step) {
    const { event, repo, payload } = step;
    const { failure } = await handleHook(core, () => ({
      hook_event_name: event,
      session_id: `demo-${repo}`,
      cwd: workdir,
      ...payload,
    }));
    if (failure) throw stumbled(event, failure);
    return;
  }
  const actor: Actor =
    step.repo === OPERATOR
      ? { kind: 'operator' }
      : { kind: 'agent', name: personaOf(core, step.repo).agent, sessionId: null };
  const input = Object.entries(step.input).map(([field, value]) => [field, ids.get(value) ?? value]);
  const inRepo = step.repo === OPERATOR ? core : { ...core, config: { ...core.config, cwd: workdir } };
  const result = await run(inRepo, actor, step.operation, Object.fromEntries(input));
  if (step.key) ids.set(`#${step.key}`, storedId(result));
}

async function run(core: Core, actor: Actor, name: string, input: unknown): Promise<unknown> {
  const reply = await dispatch(core, actor, name, input);
  if (!reply.ok) throw stumbled(name, reply.error);
  return reply.value;
}

function storedId(result: unknown): string {
  const stored: unknown = isObject(result) && Array.isArray(result.stored) ? result.stored[0] : result;
  if (isObject(stored) && typeof stored.id === 'string') return stored.id;
  throw new Error('A step of the demo has a key, but stored nothing with an id');
}

function stumbled(name: string, { code, message }: Failure): LegionError {
  return new LegionError(code, `The sample team could not be set up, at ${name}. ${message}`);
}
