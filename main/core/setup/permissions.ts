import { PLUGIN } from './plugin.ts';

/** The verbs that an agent may run without asking: reading, memory and messaging. `forget` deletes, so it asks. */
const VERBS = [
  ...[
    'recall',
    'consult',
    'similar',
    'chain',
    'whoami',
    'whatami',
    'surface',
    'stats',
    'now',
    'status',
    'needs',
    'watch list',
    'watch status',
    'watch history',
    'watch delegated-needs-attention',
    'daemon status',
    'guards list',
    'guards test',
    'rules list',
    'rules test',
  ],
  ...['issue view', 'issue list', 'issue criteria', 'issue comments', 'sub-issue list', 'approvals list'],
  ...['pr view', 'pr list', 'pr comments', 'pr reviews'],
  ...['document view', 'document list', 'document history', 'document types', 'document validate', 'audit'],
  ...['quality-gate list', 'quality-gate stats', 'quality-gate finding-list'],
  ...['work', 'task', 'defer', 'undefer', 'schedule list', 'cluster status', 'cluster conflicts'],
  ...['health', 'mesh headroom', 'mesh pick', 'autonomy status', 'autonomy gate', 'autonomy mode', 'usage'],
  ...['sym def', 'sym refs', 'sym impl', 'sym hover', 'sym list', 'sym impact'],
  ...['index --status', 'index --logs'],
  ...['sym tree', 'sym imports', 'sym importers', 'sym etc'],
  ...['telemetry list-bypasses', 'telemetry summary', 'telemetry etc-summary'],
  ...['list', 'view', 'calibration', 'agents', 'orphans'].map((verb) => `uncertainty ${verb}`),
  ...[
    'trust list',
    'trust show',
    'capability list',
    'capability show',
    'capability check',
    'capability runs',
  ],
  // What an action may do is what the operator trusted, within its tier.
  ...['capability run', 'trust request', 'hand-over'],
  ...['panel show', 'panel check'],
  ...['reflect', 'boost', 'checkpoint'],
  ...['post', 'signal', 'bullpen', 'bp', 'board', 'resolve', 'inbox', 'pending-replies'],
];

export const MCP_TOOLS = ['recall', 'consult', 'reflect', 'boost', 'post', 'signal', 'bullpen'] as const;

export const ALLOW_RULES: readonly string[] = [
  ...VERBS.map((verb) => `Bash(legion ${verb}:*)`),
  ...MCP_TOOLS.map((tool) => `mcp__plugin_${PLUGIN}_${PLUGIN}__${tool}`),
];
