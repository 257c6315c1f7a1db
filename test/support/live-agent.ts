import fs from 'node:fs';
import { expect } from 'vitest';
import { runAgent } from './claude.ts';
import { bash, tool } from './model-api.ts';

const mcp = (name, input) => tool(`mcp__plugin_legion_legion__${name}`, input);

/**
 * Connects Claude Code through `program`, and calls `change` in the middle of a real session. No `legion` command
 * runs in between to mend anything. Checks that the guards, the agent's `legion`, its tools, its mail and the last
 * hook of the session all still work, and gives what the model was told after the change.
 */
export async function liveThrough(team, program, change, env = {}) {
  const { box, core } = team;
  const api = box.repo('api');
  team.watch({ api: '' });
  expect(await box.start(['init'], { program, env }).done).toMatchObject({ code: 0 });
  const script = [
    mcp('reflect', { text: 'Noted before the change' }),
    async () => {
      await change();
      await team.signal('web', 'api', 'info', { note: 'Sent after the change' });
      return bash('gh pr merge 1');
    },
    bash('legion reflect --text "Noted in the shell"'),
    mcp('recall', { latest: true }),
    'Done.',
  ];
  const { turns, last, sessionId } = await runAgent(box, api, script, { env });
  expect(last.results.slice(1)).toEqual([
    { error: true, text: expect.stringContaining('legion pr merge') },
    { error: false, text: expect.any(String) },
    { error: false, text: expect.stringMatching(/Noted in the shell[\s\S]*Noted before the change/) },
  ]);
  const since = last.text.slice(turns[1].text.length);
  expect(since).toContain('Sent after the change');
  expect(core.store.column('SELECT state FROM sessions WHERE id = @sessionId', { sessionId })).toEqual([
    'ended',
  ]);
  const { hookErrors } = core.config.paths;
  expect(fs.existsSync(hookErrors) ? fs.readFileSync(hookErrors, 'utf8') : '').toBe('');
  return since;
}
