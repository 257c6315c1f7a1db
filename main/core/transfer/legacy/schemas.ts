import * as z from 'zod/mini';
import { flag, label, optional, path } from '../../operation/fields.ts';

const dryRun = flag('Say what would come in, and change nothing');

export const fromLegion = z.strictObject({
  path: optional(path, "The Rust Legion's data directory, or its legion.db"),
  'dry-run': dryRun,
});
export type FromLegionInput = z.output<typeof fromLegion>;

export const claudeMemory = z.strictObject({
  path: optional(path, "One project's memory folder"),
  repo: optional(label, "With --claude-memory: take only this repo's files, or put a named folder's there"),
  'dry-run': dryRun,
});
export type ClaudeMemoryInput = z.output<typeof claudeMemory>;
