import { described, flag, label, optional } from '../../main/core/operation/fields.ts';
import { LegionError } from '../../main/core/platform/errors.ts';
import { plural } from '../../main/core/platform/text.ts';
import { parseToml } from '../../main/core/platform/toml.ts';
import { watchOperations as operations } from '../../main/core/watch/operations.ts';
import { SETTABLE } from '../../main/core/watch/schemas.ts';
import type { Call } from '../call.ts';
import { command, verb } from '../command.ts';
import { daemonCommands, runInForeground } from './daemon.ts';
import { repoCommands } from './repos.ts';
import {
  renderAttempt,
  renderLease,
  renderRequested,
  renderSettings,
  renderStatus,
  renderWaiting,
} from './watch-text.ts';

const leases = {
  summary: 'List the leases that wakes hold on signals',
  operation: operations['watch.leases'],
  text: (all: Parameters<typeof renderLease>[0][]) => all.map(renderLease).join('\n'),
};

const setting = {
  key: described(label, 'A key that `legion watch settings` shows'),
  repo: optional(label, 'For this repo only'),
};

export const commands = [
  command({
    name: 'watch',
    summary: 'Wake sleeping agents for their signals, and keep the list of repos',
    about:
      'By itself it is `legion daemon` without HTTP, and runs until Ctrl-C. Only repos in watch.toml are woken. Listing one also fixes its name, and lets one agent own several.',
    examples: ['legion watch add ~/code', 'legion watch status', 'legion watch'],
    fields: {},
    json: false,
    run: ({ core }) => runInForeground(core, { role: 'watch', port: null }),
  }),
  ...repoCommands,
  command({
    name: 'watch status',
    summary: 'Say whether agents are being woken, and why each waiting signal waits',
    about:
      'The daemon is alive, absent, or stale when it has stopped beating or has died. With --json the one line holds just `status` and `last_beat_age`.',
    examples: ['legion watch status', 'legion watch status --json', 'legion watch status --json --full'],
    fields: { ...operations['watch.status'].input.shape, full: flag('With --json, all that the text shows') },
    async run(call, { full, ...input }) {
      const all = await call.invoke(operations['watch.status'], input);
      const { status, last_beat_age } = all;
      call.show(full ? all : { status, last_beat_age }, () => renderStatus(all, call.core.clock()));
    },
  }),
  verb({
    name: 'watch history',
    summary: 'List wakes and how they ended, newest first',
    examples: ['legion watch history', 'legion watch history --agent api --limit 5'],
    operation: operations['watch.history'],
    synonyms: { agent: ['repo'] },
    text: (attempts, _flags, { core }) => attempts.map((one) => renderAttempt(one, core.clock())).join('\n'),
  }),
  verb({
    name: 'watch wake',
    summary: 'Wake an agent now',
    about:
      'It passes every hold but the cap, and carries all that waits for the agent. An idle session is nudged. Only the operator may.',
    examples: ['legion watch wake api'],
    operation: operations['watch.wake'],
    positional: ['agent'],
    text: renderRequested,
  }),
  verb({
    name: 'watch start',
    summary: 'Start an agent on an issue or a task',
    about:
      "The card goes to whoever has it, or else to its repo's agent, which is woken with it as its prompt, in either mode. Only the operator may.",
    examples: ['legion watch start 12', 'legion watch start api#12'],
    operation: operations['watch.start'],
    positional: ['card'],
    text: (started) => `${renderRequested(started)}\ncard: ${started.card}`,
  }),
  verb({
    name: 'watch stop',
    summary: 'End a woken agent',
    about:
      'Its asks stay pending, and do not wake it again. A session that you opened is never ended. Only the operator may.',
    examples: ['legion watch stop api'],
    operation: operations['watch.stop'],
    positional: ['agent'],
    text: ({ agent, stopped }) => `${stopped ? 'stopping' : 'not woken'}: ${agent}`,
  }),
  verb({
    name: 'watch dismiss',
    summary: "Call off an agent's wake for the signals that wait now",
    about: 'Its asks stay pending, for its next session. Only the operator may.',
    examples: ['legion watch dismiss api'],
    operation: operations['watch.dismiss'],
    positional: ['agent'],
    text: ({ agent, dismissed }) => `dismissed: ${plural(dismissed, 'signal')} for ${agent}`,
  }),
  command({
    name: 'watch attach',
    summary: "Watch a woken agent's terminal, and type into it",
    about:
      'Ctrl-] leaves the agent running and returns. For a wake that has ended it prints the last screen. Only the operator may.',
    examples: ['legion watch attach api'],
    fields: { agent: described(label, "The agent, for its latest wake; or a wake's id") },
    positional: ['agent'],
    json: false,
    run: async (call, { agent }) => (await import('../attach.ts')).attach(call, agent),
  }),
  verb({
    name: 'watch pause',
    summary: 'Wake and nudge nobody until the operator resumes',
    about: 'Agents that are awake go on, schedules still post, and signals are kept.',
    examples: ['legion watch pause'],
    operation: operations['watch.pause'],
    text: () => 'Wakes are paused. `legion watch resume` lets them go on.',
  }),
  verb({
    name: 'watch resume',
    summary: 'Let wakes go on after a pause or a usage limit',
    about: 'Only the operator may.',
    examples: ['legion watch resume'],
    operation: operations['watch.resume'],
    text: ({ resumed }) => (resumed ? 'Wakes are resumed.' : 'Wakes were not paused.'),
  }),
  verb({
    name: 'watch settings',
    summary: 'Show the limits on wakes, and how agents are started',
    examples: ['legion watch settings'],
    operation: operations['watch.settings'],
    text: renderSettings,
  }),
  command({
    name: 'watch set',
    summary: 'Set a limit, or how agents are started, in watch.toml',
    about: 'It holds at once. Comments and other keys are kept. Only the operator may.',
    examples: [
      'legion watch set cooldown_secs 60',
      'legion watch set permission_mode acceptEdits --repo api',
      `legion watch set allowed_tools '["Bash(npm test:*)", "Edit"]' --repo api`,
    ],
    fields: { ...setting, value: described(label, 'A number, a word, or a list as TOML writes it') },
    positional: ['key', 'value'],
    run: (call, { key, value, repo }) => setValue(call, repo, key, parseValue(value)),
  }),
  command({
    name: 'watch unset',
    summary: 'Put a setting back to its default',
    examples: ['legion watch unset cooldown_secs'],
    fields: setting,
    positional: ['key'],
    run: (call, { key, repo }) => setValue(call, repo, key, null),
  }),
  verb({
    name: 'watch leases',
    about:
      'A lease keeps a second wake off a signal. It lasts while its wake renews it. In a cluster, a lease on the signal * says which machine has the whole agent.',
    examples: ['legion watch leases'],
    ...leases,
  }),
  verb({ name: 'watch leases list', examples: ['legion watch leases list --json'], ...leases }),
  verb({
    name: 'watch leases release',
    summary: 'Free a lease before it expires',
    about: 'Only the operator may.',
    examples: ['legion watch leases release --persona api --signal 019b5a2e-7c1d-7e55-9f0a-3b6d2c8e4f71'],
    operation: operations['watch.releaseLease'],
    text: ({ released }, { persona, signal }) =>
      `${released ? 'released' : 'no live lease'}: ${persona} ${signal}`,
  }),
  verb({
    name: 'watch session-start',
    summary: 'Say that a session is open in a repo, so that no agent is woken there',
    about:
      "Claude Code's hooks do this themselves. It holds while the process lives, or until `session-end`.",
    examples: ['legion watch session-start --repo api', 'legion watch session-start --repo api --pid 4242'],
    operation: operations['watch.sessionStart'],
    text: () => '',
  }),
  verb({
    name: 'watch session-end',
    summary: 'Say that a wake has done its work, or that a session is closed',
    about:
      "Claude Code's hooks do this themselves. The woken agent is then ended, and its wake counts as done.",
    examples: ['legion watch session-end --attempt-id 019b5a2e', 'legion watch session-end --repo api'],
    operation: operations['watch.sessionEnd'],
    text: () => '',
  }),
  verb({
    name: 'watch delegated-needs-attention',
    summary: "List a repo's asks that no wake is going to bring a reply to",
    examples: ['legion watch delegated-needs-attention --repo api'],
    operation: operations['watch.stuckAsks'],
    text: (asks, _flags, { core }) => asks.map((ask) => renderWaiting(ask, core.clock())).join('\n'),
  }),
  ...daemonCommands,
];

function parseValue(text: string): unknown {
  return /^[\d["']|^(true|false)$/.test(text) ? parseToml(`value = ${text}`, 'The value').value : text;
}

async function setValue(call: Call, repo: string | undefined, given: string, value: unknown): Promise<void> {
  const key = given.toLowerCase().replaceAll('-', '_');
  if (!Object.hasOwn(SETTABLE, key))
    throw new LegionError('Usage', `"${given}" is not a setting. \`legion watch settings\` shows them.`);
  const settings = await call
    .invoke(operations['watch.configure'], { repo, values: { [key]: value } })
    .catch((error: unknown) => {
      throw error instanceof LegionError
        ? new LegionError(error.code, error.message.replace('--values.', ''))
        : error;
    });
  call.show(settings, () => `${value === null ? 'unset' : 'set'}: ${key}${repo ? ` for ${repo}` : ''}`);
}
