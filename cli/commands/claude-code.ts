import { ensureModel } from '../../main/core/meaning/backfill.ts';
import { isOffline } from '../../main/core/meaning/model.ts';
import { optional, path } from '../../main/core/operation/fields.ts';
import { messageOf } from '../../main/core/platform/errors.ts';
import { plural } from '../../main/core/platform/text.ts';
import type { Check } from '../../main/core/setup/doctor.ts';
import type { InitReport } from '../../main/core/setup/init.ts';
import { setupOperations as operations } from '../../main/core/setup/operations.ts';
import { command, verb } from '../command.ts';
import { printNotice } from '../output.ts';

export const commands = [
  verb({
    name: 'init',
    summary: 'Connect Claude Code to Legion',
    about:
      "Installs a plugin with Legion's hooks, tools, slash commands and skill, puts `legion` on agents' PATH, sets the status line (yours still runs), and lets them run the reading, memory and messaging verbs without asking. It then fetches the embedding model, 24 MB. It honours CLAUDE_CONFIG_DIR, keeps your other settings, and changes nothing when run again.",
    examples: ['legion init', 'legion init --dry-run', 'legion init --uninstall'],
    operation: operations['setup.init'],
    async afterwards({ connected, dry_run }, { core }) {
      if (!connected || dry_run || isOffline(core.config)) return;
      await ensureModel(core).catch((error: unknown) =>
        printNotice(`Search is by keyword for now. ${messageOf(error)}`),
      );
    },
    text: (report) =>
      [renderInit(report), ...report.advice.map(({ detail, fix }) => `${detail}\n  ${fix}`)].join('\n\n'),
  }),
  command({
    name: 'doctor',
    summary: 'Check the runtime, the store, the GitHub token, the plugin, wakes and recent hook failures',
    about:
      'Each finding names its fix. It exits 1 on a failure, and 0 when there are only warnings. --restore checks a backup, keeps the present store aside, puts the backup in its place and pauses wakes.',
    examples: ['legion doctor', 'legion doctor --restore latest'],
    fields: {
      restore: optional(path, 'Go back to a backup: its name, its path, or `latest`. Operator only'),
    },
    async run(call, { restore }) {
      if (restore !== undefined) return (await import('./restore.ts')).restoreBackup(call, restore);
      const checks = await call.invoke(operations['setup.doctor'], {});
      call.show(checks, () => checks.map(renderCheck).join('\n'));
      const failed = checks.filter(({ status }) => status === 'fail').length;
      if (failed > 0) call.fail(`${plural(failed, 'check')} failed.`);
    },
  }),
  command({
    name: 'mcp',
    summary: 'Serve memory and the bullpen as MCP tools, on standard input and output',
    about:
      'The plugin starts one for each session. Its tools are recall, consult, reflect, boost, post, signal and bullpen, and their arguments are the flags of those commands.',
    examples: ['claude mcp add legion -- legion mcp'],
    fields: {},
    json: false,
    run: async ({ core }) => (await import('../../main/server/mcp/serve.ts')).serveMcp(core),
  }),
  command({
    name: 'hook',
    summary: 'Answer one Claude Code hook event, given as JSON on standard input',
    about:
      'The plugin runs this. It exits 0 whatever fails, so that a fault in Legion never blocks an agent; `legion doctor` shows what failed.',
    examples: [`echo '{"hook_event_name":"SessionStart","session_id":"try","cwd":"."}' | legion hook`],
    fields: {},
    json: false,
    async run({ core }) {
      await (await import('../hook.ts')).runHook(core.config);
    },
  }),
];

function renderInit({ connected, dry_run, steps }: InitReport): string {
  if (steps.length === 0)
    return connected
      ? 'Claude Code is already connected. Nothing changed.'
      : 'Claude Code is not connected. Nothing changed.';
  const lines = steps.map(({ what, path }) => `${path}\n  ${dry_run ? 'would ' : ''}${what}`);
  const done = connected
    ? 'Claude Code is connected. Sessions that start from now on remember and talk; watch them with `legion app`.'
    : 'Claude Code is disconnected. Memory and the bullpen are kept.';
  return [...lines, '', dry_run ? 'This was a dry run. Nothing changed.' : done].join('\n');
}

function renderCheck({ status, name, detail, fix }: Check): string {
  const line = `${(status === 'fail' ? 'FAIL' : status).padEnd(6)}${name.padEnd(8)} ${detail}`;
  return fix ? `${line}\n${' '.repeat(15)}Fix: ${fix}` : line;
}
