import type { Command } from './command.ts';

export interface Family {
  title: string;
  /** The first word of each of its commands, aliases included. A test holds this to the definitions. */
  words: string[];
  load(): Promise<{ commands: Command[] }>;
}

/** Every command, by family. A run loads only the family of the command that was typed. */
export const FAMILIES: readonly Family[] = [
  {
    title: 'Memory',
    words: [
      'reflect',
      'recall',
      'consult',
      'similar',
      'backfill',
      'boost',
      'forget',
      'restore',
      'chain',
      'stats',
    ],
    load: () => import('./commands/memory.ts'),
  },
  { title: 'Identity', words: ['whoami', 'whatami'], load: () => import('./commands/identity.ts') },
  {
    title: 'Team',
    words: ['post', 'bullpen', 'bp', 'board', 'signal', 'resolve', 'pending-replies', 'inbox', 'checkpoint'],
    load: () => import('./commands/team.ts'),
  },
  { title: 'Issues', words: ['issue', 'sub-issue', 'comment'], load: () => import('./commands/issues.ts') },
  {
    title: 'Work',
    words: ['work', 'done', 'task', 'defer', 'undefer'],
    load: () => import('./commands/work.ts'),
  },
  { title: 'Commits', words: ['commit', 'push'], load: () => import('./commands/git.ts') },
  { title: 'Pull requests', words: ['pr'], load: () => import('./commands/pr.ts') },
  { title: 'Schedules', words: ['schedule'], load: () => import('./commands/schedules.ts') },
  { title: 'Gates', words: ['verify', 'approvals'], load: () => import('./commands/gates.ts') },
  { title: 'Quality gates', words: ['quality-gate'], load: () => import('./commands/quality.ts') },
  { title: 'Guards', words: ['guards'], load: () => import('./commands/guards.ts') },
  {
    title: 'Capabilities',
    words: ['capability', 'hand-over'],
    load: () => import('./commands/capability.ts'),
  },
  { title: 'Rules', words: ['rules'], load: () => import('./commands/rules.ts') },
  { title: 'State panel', words: ['panel'], load: () => import('./commands/panel.ts') },
  { title: 'Trust', words: ['trust'], load: () => import('./commands/trust.ts') },
  { title: 'Documents', words: ['document', 'reindex'], load: () => import('./commands/documents.ts') },
  {
    title: 'Usage',
    words: ['health', 'statusline', 'mesh', 'autonomy'],
    load: () => import('./commands/usage.ts'),
  },
  { title: 'Cost', words: ['usage'], load: () => import('./commands/spend.ts') },
  { title: 'Code index', words: ['index'], load: () => import('./commands/code-index.ts') },
  { title: 'Code intelligence', words: ['sym'], load: () => import('./commands/sym.ts') },
  { title: 'Telemetry', words: ['telemetry'], load: () => import('./commands/telemetry.ts') },
  { title: 'Calibration', words: ['uncertainty'], load: () => import('./commands/uncertainty.ts') },
  { title: 'Upkeep', words: ['rename', 'cleanup'], load: () => import('./commands/upkeep.ts') },
  { title: 'Audit', words: ['audit'], load: () => import('./commands/audit.ts') },
  {
    title: 'Moving in and out',
    words: ['export', 'backup', 'import'],
    load: () => import('./commands/transfer.ts'),
  },
  {
    title: 'Overview',
    words: ['status', 'needs', 'surface', 'now'],
    load: () => import('./commands/overview.ts'),
  },
  {
    title: 'Control room',
    words: ['app', 'serve', 'demo'],
    load: () => import('./commands/control-room.ts'),
  },
  {
    title: 'Wakes',
    words: ['watch', 'daemon', 'daemon-spawn', 'daemon-stop', 'daemon-restart'],
    load: () => import('./commands/watch.ts'),
  },
  { title: 'Several machines', words: ['cluster'], load: () => import('./commands/cluster.ts') },
  {
    title: 'Claude Code',
    words: ['init', 'doctor', 'mcp', 'hook'],
    load: () => import('./commands/claude-code.ts'),
  },
  { title: 'Install', words: ['install-cli', 'completions'], load: () => import('./commands/install.ts') },
];
