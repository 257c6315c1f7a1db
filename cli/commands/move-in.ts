import { flag } from '../../main/core/operation/fields.ts';
import { LegionError } from '../../main/core/platform/errors.ts';
import { legacyOperations as operations } from '../../main/core/transfer/legacy/operations.ts';
import type { Call } from '../call.ts';
import { renderLegacy, renderMemory } from './move-in-text.ts';

/** What `legion import` has for memory that another tool wrote. */
export const MOVE_IN = {
  about:
    "--from-legion reads the Rust Legion's legion.db, from the data directory unless you name the file or its folder. Only the operator may, and wakes stay paused afterwards until `legion watch resume`. --claude-memory reads Claude Code's memory files, for every repo that Legion knows unless you name a folder or --repo. Neither changes what it reads, and a second run brings in only what is new.",
  examples: [
    'legion import --from-legion --dry-run',
    'legion import --from-legion ~/old-laptop/legion',
    'legion import --claude-memory',
    'legion import --claude-memory ~/.claude/projects/-home-ana-api/memory --repo api',
  ],
  fields: {
    'from-legion': flag("Read the Rust Legion's legion.db"),
    'claude-memory': flag("Read Claude Code's memory files"),
    repo: operations['transfer.claude-memory'].input.shape.repo,
  },
};

interface Flags {
  'from-legion'?: boolean | undefined;
  'claude-memory'?: boolean | undefined;
  'dry-run'?: boolean | undefined;
  repo?: string | undefined;
}

/** False when neither flag was given. `--skip-bad` is implied: the source keeps what is left out. */
export async function moveIn(call: Call, path: string | undefined, flags: Flags): Promise<boolean> {
  const { 'from-legion': fromLegion, 'claude-memory': claudeMemory, repo } = flags;
  if (fromLegion && claudeMemory)
    throw new LegionError(
      'Usage',
      '--from-legion cannot be combined with --claude-memory. Run one, then the other.',
    );
  if (repo !== undefined && !claudeMemory)
    throw new LegionError('Usage', '--repo goes only with --claude-memory.');
  const input = { path, 'dry-run': flags['dry-run'] };
  if (fromLegion) {
    const report = await call.invoke(operations['transfer.from-legion'], input);
    call.show(report, () => renderLegacy(report));
  } else if (claudeMemory) {
    const report = await call.invoke(operations['transfer.claude-memory'], { ...input, repo });
    call.show(report, () => renderMemory(report));
  }
  return Boolean(fromLegion || claudeMemory);
}
