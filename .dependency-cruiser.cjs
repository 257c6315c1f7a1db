// The import rules of docs/architecture.md.

/** The core's folders, lowest first. Each may import only those before it. */
const LAYERS = [
  'platform',
  'store',
  'operation',
  'audit',
  'agents',
  'meaning',
  'memory',
  'team',
  'approvals',
  'usage',
  'uncertainty',
  'schedules',
  'documents',
  'sources',
  'gates',
  'quality',
  'git',
  'work',
  'pulls',
  'guards',
  'code',
  'governance',
  'watch',
  'upkeep',
  'transfer',
  'cluster',
  'overview',
  'hooks',
  'setup',
  'api',
  'demo',
];

/** The files that draw with recharts, which is too heavy for the window's launch. */
const PLOTS = '^renderer/(.*-plot|kit/chart/parts)\\.tsx$';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('no-unresolved', {}, { couldNotResolve: true }),
    forbid(
      'core-folder-has-a-layer',
      { path: '^main/core/', pathNot: `^main/core/(${LAYERS.join('|')})/` },
      {},
    ),
    ...LAYERS.map((layer, index) =>
      forbid(
        `${layer}-imports-only-lower-layers`,
        { path: `^main/core/${layer}/` },
        { path: '^main/core/', pathNot: `^main/core/(${LAYERS.slice(0, index + 1).join('|')})/` },
      ),
    ),
    forbid(
      'core-imports-no-host',
      { path: '^main/core/' },
      { path: '^(main|cli|preload|renderer)/', pathNot: '^main/core/' },
    ),
    forbid(
      'server-imports-only-core',
      { path: '^main/server/' },
      { path: '^(main/desktop|main/index|cli|preload|renderer)' },
    ),
    forbid(
      'desktop-imports-no-cli-or-view',
      { path: '^main/(desktop/|index)' },
      { path: '^(cli|preload|renderer)/' },
    ),
    forbid(
      'cli-imports-core-and-server',
      { path: '^cli/' },
      { path: '^(main/desktop|main/index|preload|renderer)' },
    ),
    forbid(
      'electron-stays-in-the-desktop',
      { pathNot: '^(main/desktop/|main/index|preload/)' },
      { path: '^node_modules/electron/' },
    ),
    forbid(
      'sqlite-stays-in-the-store',
      { pathNot: '^main/core/store/' },
      { path: '^node_modules/better-sqlite3/' },
    ),
    forbid(
      'views-take-only-types',
      { path: '^(renderer|preload)/' },
      { path: '^(main|cli)/', dependencyTypesNot: ['type-only'] },
    ),
    forbid('views-have-no-node', { path: '^renderer/' }, { dependencyTypes: ['core'] }),
    forbid('recharts-stays-in-plots', { pathNot: PLOTS }, { path: '^node_modules/recharts/' }),
    forbid(
      'plots-load-on-use',
      { pathNot: PLOTS },
      { path: PLOTS, dependencyTypesNot: ['dynamic-import', 'type-only'] },
    ),
    forbid('source-imports-no-tests', {}, { path: '^test/' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
};
