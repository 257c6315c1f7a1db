import fs from 'node:fs';
import path from 'node:path';
import { resolveRepo } from '../../agents/repos.ts';
import { recordAudit } from '../../audit/record.ts';
import type { Context } from '../../operation/context.ts';
import { LegionError } from '../../platform/errors.ts';
import { createFile } from '../../platform/files.ts';
import { resourcePath } from '../../platform/install.ts';
import { homeOf, workFolderOf } from '../files/home.ts';
import { folderOfCapability } from './names.ts';
import type { NewInput } from './schemas.ts';

export interface Created {
  repo: string;
  name: string;
  folder: string;
  files: string[];
}

/** Copies the starter or an example. It is not trusted until the operator has read it. */
export function createCapability(context: Context, { name, from, repo }: NewInput): Created {
  const home = homeOf(context, resolveRepo(context, repo));
  const work = workFolderOf(context, home);
  const folder = path.join(work, folderOfCapability(name));
  if (fs.existsSync(folder))
    throw new LegionError('Refused', `${folder} is there already. Edit it, or choose another name.`);
  const source = resourcePath('capabilities', from ?? 'starter');
  const files = fs.readdirSync(source).sort();
  fs.mkdirSync(folder, { recursive: true });
  try {
    for (const file of files) {
      const text = fs.readFileSync(path.join(source, file), 'utf8');
      createFile(path.join(folder, file), text.replaceAll('CAPABILITY_NAME', name));
    }
  } catch (error) {
    // Half a package would hold the name.
    fs.rmSync(folder, { recursive: true });
    throw error;
  }
  const about = { agent: home.repo, targetType: 'capability', targetRef: name };
  recordAudit(context, { ...about, action: 'create-capability', outcome: 'success', details: { folder } });
  if (work !== home.root) context.notice(`It is in your worktree, and can run once it is in ${home.root}.`);
  return { repo: home.repo, name, folder, files };
}
