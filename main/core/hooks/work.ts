import type { ToolCall } from './event.ts';

/** A session has done real work at this score: one edit or command, or three look-ups. */
export const REAL_WORK = 3;

const ACTING_TOOLS = ['Bash', 'PowerShell', 'Edit', 'MultiEdit', 'Write', 'NotebookEdit', 'Agent', 'Task'];

/** How much work some tool calls were. Talking to Legion is none, or answering a question would earn a nudge. */
export function workOf(calls: readonly ToolCall[]): number {
  const score = ({ name, command }: ToolCall) => {
    if (name.startsWith('mcp__plugin_legion_') || /^\s*legion\s/.test(command)) return 0;
    return ACTING_TOOLS.includes(name) ? REAL_WORK : 1;
  };
  return calls.reduce((sum, call) => sum + score(call), 0);
}
