import { flag, optional, text } from '../../main/core/operation/fields.ts';
import { autonomyBanner } from '../../main/core/usage/briefing.ts';
import { usageOperations as operations } from '../../main/core/usage/operations.ts';
import { health, span } from '../../main/core/usage/schemas.ts';
import { command, group, verb } from '../command.ts';
import {
  renderAutonomy,
  renderHeadroom,
  renderHealth,
  renderHistory,
  renderModes,
  renderPassage,
} from './usage-text.ts';

export const commands = [
  command({
    name: 'health',
    summary: "Show this host's CPU, memory and pressure, now or over time",
    about:
      'Pressure is the worst of CPU, memory, swap and heat: OK under 60, ELEVATED under 80, else HIGH. The daemon takes the samples; without it you get one live sample. History is summed up in at most 25 rows a host, and --json gives every sample.',
    examples: ['legion health', 'legion health --history 24h', 'legion health --all-hosts --json'],
    fields: { history: optional(span, 'The trend over this long: <N>h or <N>m'), ...health.shape },
    async run(call, { history, ...hosts }) {
      const now = call.core.clock();
      const samples = history ? await call.invoke(operations['health.history'], { history, ...hosts }) : [];
      if (samples.length > 0) return call.show(samples, () => renderHistory(samples));
      const current = await call.invoke(operations['health.current'], hosts);
      const lines = current.map((host) => renderHealth(host, now));
      if (history) return call.show([], () => [`No samples in the last ${history}.`, ...lines].join('\n'));
      call.show(hosts['all-hosts'] ? current : current[0], () => lines.join('\n'));
    },
  }),
  command({
    name: 'statusline',
    summary: "Store rate-limit and usage samples, and print the chip for Claude Code's status line",
    about:
      '`legion init` has Claude Code run this, with JSON on standard input. The chip is cached for 10 seconds, in which nothing is stored; --json always samples. It exits 0 whatever goes wrong, and `legion doctor` shows what failed.',
    examples: [
      `echo '{"session_id":"try"}' | legion statusline`,
      `echo '{"session_id":"try"}' | legion statusline --json`,
    ],
    fields: {
      chain: optional(
        text,
        'A shell command that gets the same input, and whose output is shown above the chip',
      ),
    },
    async run(call, { chain }) {
      await (await import('../statusline.ts')).runStatusline(call.core.config, {
        chain,
        json: call.wantsJson,
      });
    },
  }),
  group({
    name: 'mesh',
    summary: 'Rank hosts by their rate-limit headroom',
    examples: ['legion mesh headroom', 'legion mesh pick'],
    leadsTo: ['headroom', 'pick'],
  }),
  verb({
    name: 'mesh headroom',
    summary: 'List the hosts that have rate-limit samples, best first',
    about:
      'A host is stale, and comes last, once its newest sample is older than LEGION_MESH_STALE_SECS: 600 by default.',
    examples: ['legion mesh headroom', 'legion mesh headroom --json'],
    operation: operations['mesh.headroom'],
    text: (hosts, _flags, { core }) => renderHeadroom(hosts, core.clock()),
  }),
  verb({
    name: 'mesh pick',
    summary: 'Print the fresh host with the most headroom',
    about: 'It exits 1 when no host is fresh.',
    examples: [
      'legion mesh pick',
      'legion mesh pick --repo api',
      'legion mesh pick --exclude laptop --for-task 42 --json',
    ],
    operation: operations['mesh.pick'],
    text: ({ hostname }) => hostname,
  }),
  group({
    name: 'autonomy',
    summary: 'How far agents may start and choose work by themselves',
    examples: ['legion autonomy status', 'legion autonomy gate --kind free-time'],
    leadsTo: ['status', 'mode', 'gate'],
  }),
  verb({
    name: 'autonomy status',
    summary: "Show a repo's mode, and what is left of its autonomy budget",
    examples: ['legion autonomy status', 'legion autonomy status --repo api --banner'],
    operation: operations['autonomy.status'],
    display: { banner: flag("The line that is in an agent's briefing") },
    text: (autonomy, { banner }) =>
      banner && autonomy.budgets.length > 0
        ? autonomy.budgets.map((budget) => autonomyBanner(budget, autonomy.held)).join('\n')
        : renderAutonomy(autonomy),
  }),
  verb({
    name: 'autonomy mode',
    summary: 'Show or set whether agents start by themselves, for all repos or one',
    about:
      'In manual mode no agent is woken, nudged or takes work by itself: wakes wait in `legion approvals`, and `legion watch start` starts an agent on a card. Anyone may set manual, and only the operator auto. Auto for all leaves the repos that were made manual by name.',
    examples: ['legion autonomy mode', 'legion autonomy mode manual', 'legion autonomy mode auto --repo api'],
    operation: operations['autonomy.mode'],
    bare: 'mode',
    text: (modes, { repo }) => `mode: ${repo ? `${modes.mode} for ${repo}` : renderModes(modes)}`,
  }),
  command({
    name: 'autonomy gate',
    summary: 'Ask to start self-directed work, and spend from the budget if allowed',
    about:
      'It refuses in manual mode, and when the budget is too small or a rate limit is nearly used up. A refusal is an answer and not a fault: it goes to stdout, with exit code 1.',
    examples: [
      'legion autonomy gate --repo api --kind self-accept',
      'legion autonomy gate --kind free-time --cost 3',
      'legion autonomy gate --kind free-time --operator',
    ],
    fields: operations['autonomy.gate'].input.shape,
    async run(call, flags) {
      const passage = await call.invoke(operations['autonomy.gate'], flags);
      call.show(passage, () => renderPassage(passage));
      if (!passage.allowed) call.exitCode = 1;
    },
  }),
];
