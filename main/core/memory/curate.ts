import fs from 'node:fs';
import { canonicalRepo, guardOperator } from '../agents/repos.ts';
import { recordAudit } from '../audit/record.ts';
import type { Context, Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { LegionError } from '../platform/errors.ts';
import { ifExists } from '../platform/files.ts';
import { deleteFact, insertFact, updateFact } from '../store/facts.ts';
import { domainOf } from './draft.ts';
import { guardIdentityNote } from './identity/ownership.ts';
import {
  IDENTITY,
  type Reflection,
  requireInRepo,
  requireReflection,
  selectReflections,
  WORKFLOW,
} from './reflection.ts';
import { heirOf, IS_DISPLACED, keepingOneIdentity, liveRoots } from './roots.ts';
import type { ForgetInput, IdInput, RetagInput } from './schemas.ts';
import { indexReflection, unindexReflection } from './search-index.ts';

// What can happen to a reflection after it is stored: a boost, a new domain, the archive, deletion.

export function boost(context: Context, input: IdInput): { id: string; recall_count: number } {
  return context.store.write((tx) => {
    const { id, seq, recall_count } = requireReflection(context, input.id);
    const { created_at } = insertFact(context, 'boosts', { reflection_id: id });
    tx.run(
      `INSERT INTO boost_totals VALUES (@seq, 1, @created_at)
       ON CONFLICT DO UPDATE SET count = count + 1, last_at = max(last_at, @created_at)`,
      { seq, created_at },
    );
    return { id, recall_count: recall_count + 1 };
  });
}

export function retag(
  context: Context,
  input: RetagInput,
): { id: string; from: string | null; to: string | null } {
  const named = domainOf(context, input['set-domain']);
  const to = named === 'none' ? null : named;
  guardIdentityNote(context, requireReflection(context, input.id).repo, { domain: to, parentId: null });
  return changing(context, input.id, (reflection) => {
    const { id, repo, domain: from } = reflection;
    if (reflection.archived_at) {
      throw new LegionError('Refused', `${id} is archived, and only a live reflection can be retagged.`);
    }
    if (from !== to) {
      refuseLastRoot(context, reflection);
      keepingOneIdentity(context, repo, () => update(context, { ...reflection, domain: to }));
      audit(context, 'retag-reflection', reflection, { from, to });
    }
    return { id, from, to };
  });
}

function refuseLastRoot(core: Core, { id, repo, domain }: Reflection): void {
  if (domain !== IDENTITY && domain !== WORKFLOW) return;
  const roots = liveRoots(core, repo, domain, 2);
  if (roots.length !== 1 || roots[0]?.id !== id) return;
  const next =
    domain === IDENTITY ? 'To replace it, use `legion whoami --generate`' : 'Store its replacement first';
  throw new LegionError(
    'Refused',
    `${id} is the last live ${domain} root of ${repo}, so it stays in that domain. ${next}.`,
  );
}

export function forget(
  context: Context,
  input: ForgetInput,
): { id: string; repo: string; archived: boolean } {
  const archived = input.persist ?? false;
  const { id, repo, domain } = changing(context, input.id, (reflection) => {
    if (input.repo !== undefined) requireInRepo(reflection, canonicalRepo(context, input.repo));
    if (reflection.domain === IDENTITY) retireDisplaced(context, reflection.repo);
    if (archived) archive(context, reflection);
    else erase(context, reflection);
    audit(context, archived ? 'archive-reflection' : 'delete-reflection', reflection);
    return reflection;
  });
  if (!archived) scrub(context, domain);
  return { id, repo, archived };
}

export function archive(core: Core, reflection: Reflection): void {
  if (!reflection.archived_at) shelve(core, reflection, stamp(core.clock()));
}

export function restore(context: Context, input: IdInput): { id: string; repo: string } {
  return changing(context, input.id, (reflection) => {
    const { id, repo } = reflection;
    if (!reflection.archived_at) throw new LegionError('Refused', `${id} is not archived.`);
    keepingOneIdentity(context, repo, () => shelve(context, reflection, null));
    audit(context, 'restore-reflection', reflection);
    return { id, repo };
  });
}

function shelve(core: Core, reflection: Reflection, archived_at: string | null): void {
  const moved = { ...reflection, archived_at };
  core.store.write((tx) => {
    update(core, moved);
    unindexReflection(tx, reflection);
    indexReflection(tx, moved);
  });
}

function erase(core: Core, reflection: Reflection): void {
  core.store.write((tx) => {
    relink(core, reflection);
    unindexReflection(tx, reflection);
    deleteFact(core, 'reflections', reflection.id);
  });
}

/** What follows a reflection that is about to go follows its parent, or its heir when it is an identity root. */
export function relink(core: Core, reflection: Reflection): void {
  const { id, parent_id } = reflection;
  const children = selectReflections(core, 'WHERE r.parent_id = @id ORDER BY r.created_at, r.seq', { id });
  const heir = heirOf(core, reflection, children);
  for (const child of children)
    update(core, { ...child, parent_id: heir && child !== heir ? heir.id : parent_id });
  // The links of a retired identity must not come back as a root beside its successor.
  if (heir && reflection.archived_at) archive(core, { ...heir, parent_id });
}

/** A root that lost to another machine's would come back when that one goes, which nobody asked for. */
function retireDisplaced(core: Core, repo: string): void {
  const clauses = `WHERE r.domain = '${IDENTITY}' AND r.repo = @repo AND ${IS_DISPLACED}`;
  for (const root of selectReflections(core, clauses, { repo })) shelve(core, root, stamp(core.clock()));
}

/** Empties the write-ahead log, and says where a copy of deleted text may be left. */
function scrub({ store, config, notice }: Context, domain: string | null): void {
  if (!store.scrubLog()) {
    notice(
      `Another process is reading the store, so a copy stays in ${config.paths.store}-wal until every Legion process has closed it.`,
    );
  }
  for (const folder of [
    config.paths.backups,
    ...(domain === IDENTITY ? [config.paths.identityBackups] : []),
  ]) {
    if (ifExists(() => fs.readdirSync(folder))?.length)
      notice(`The backups in ${folder} may still hold a copy.`);
  }
}

/** Checks who may change the reflection, then reads it afresh under the write lock. */
function changing<Result>(context: Context, id: string, change: (reflection: Reflection) => Result): Result {
  const found = requireReflection(context, id);
  guardOperator(context, found.repo);
  // Or an agent could archive another's root and write a new one, which `whoami --apply` refuses.
  guardIdentityNote(context, found.repo, { domain: found.domain, parentId: found.parent_id });
  return context.store.write(() => change(requireReflection(context, found.id)));
}

function update(core: Core, { id, domain, parent_id, archived_at }: Reflection): void {
  updateFact(core, 'reflections', id, { domain, parent_id, archived_at });
}

function audit(
  context: Context,
  action: string,
  { id, repo }: Reflection,
  details?: Record<string, unknown>,
): void {
  recordAudit(context, {
    agent: repo,
    action,
    targetType: 'reflection',
    targetRef: id,
    outcome: 'success',
    details,
  });
}
