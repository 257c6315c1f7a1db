import path from 'node:path';
import { resolveRepo } from '../../agents/repos.ts';
import { recordAudit } from '../../audit/record.ts';
import type { Context, Core } from '../../operation/context.ts';
import { LegionError, messageOf } from '../../platform/errors.ts';
import { writeAtomically } from '../../platform/files.ts';
import { newId } from '../../platform/ids.ts';
import { head } from '../../platform/text.ts';
import { archive } from '../curate.ts';
import { draftOf } from '../draft.ts';
import { insertReflection } from '../insert.ts';
import { IDENTITY, type Reflection, selectReflections } from '../reflection.ts';
import { parseManifest } from './manifest.ts';
import { guardIdentity } from './ownership.ts';
import type { ApplyInput } from './schemas.ts';

export interface Applied {
  /** The root, and then its chain. */
  new_ids: string[];
  backup_path: string;
  retired_ids: string[];
}

export interface Planned {
  would_retire: string[];
  would_create: number;
  backup_path: string;
}

/** Replaces a repo's identity. Every reader sees the old one or the new one, never both and never none. */
export function apply(context: Context, input: ApplyInput): Applied | Planned {
  const repo = resolveRepo(context, input.repo);
  guardIdentity(context, repo, 'replace-identity');
  const drafts = parseManifest(input.manifest).map((text) => draftOf(context, { text, domain: IDENTITY }));
  const backup_path = backupPath(context, repo);
  if (input['dry-run']) {
    const would_retire = identityOf(context, repo)
      .filter(isLive)
      .map(({ id }) => id);
    return { would_retire, would_create: drafts.length, backup_path };
  }

  // The backup is made under the write lock, so that it holds exactly what is replaced.
  return context.store.write(() => {
    const old = identityOf(context, repo);
    backUp(backup_path, old);
    const retired = old.filter(isLive);
    for (const reflection of retired) archive(context, reflection);
    const new_ids: string[] = [];
    for (const draft of drafts) {
      const link = { ...draft, parentId: new_ids.at(-1) ?? null };
      new_ids.push(insertReflection(context, link, { repo, audience: 'self' }).id);
    }
    const applied = { new_ids, backup_path, retired_ids: retired.map(({ id }) => id) };
    recordAudit(context, {
      agent: repo,
      action: 'replace-identity',
      targetType: 'identity',
      targetRef: repo,
      outcome: 'success',
      details: applied,
    });
    return applied;
  });
}

const isLive = ({ archived_at }: Reflection) => archived_at === null;

/** Roots and links alike, with those whose root was archived long ago. */
function identityOf(core: Core, repo: string): Reflection[] {
  const clauses = 'WHERE r.domain = @domain AND r.repo = @repo ORDER BY r.created_at, r.seq';
  return selectReflections(core, clauses, { domain: IDENTITY, repo });
}

function backupPath({ config, clock }: Core, repo: string): string {
  // A repo's name may have a slash, or be too long for a file's.
  const name = head(repo, 40).replace(/[^\p{L}\p{N}._-]/gu, '_');
  const id = newId(clock(), crypto.getRandomValues(new Uint8Array(16)));
  return path.join(config.paths.identityBackups, `identity-backup-${name}-${id}.json`);
}

function backUp(file: string, reflections: readonly Reflection[]): void {
  try {
    const rows = reflections.map(({ seq: _local, ...row }) => row);
    writeAtomically(file, `${JSON.stringify(rows, null, 2)}\n`);
  } catch (error) {
    throw new LegionError(
      'FileError',
      `The old identity could not be backed up, so nothing was changed. Make ${path.dirname(file)} a folder that you can write to. ${messageOf(error)}`,
    );
  }
}
