import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../platform/config.ts';
import { shellWord } from '../platform/text.ts';

/** Marks the session's later Bash commands as an agent's, through the file that Claude Code sources for them. */
export function markShell({ env }: Config, agent: string): void {
  if (!env.CLAUDE_ENV_FILE) return;
  const lines = [`export LEGION_AGENT=${shellWord(agent)}`];
  // The client puts a plugin's bin last on PATH, where an older `legion` would come first.
  if (env.CLAUDE_PLUGIN_ROOT)
    lines.push(`export PATH=${shellWord(path.join(env.CLAUDE_PLUGIN_ROOT, 'bin'))}:"$PATH"`);
  fs.appendFileSync(env.CLAUDE_ENV_FILE, `${lines.join('\n')}\n`);
}
