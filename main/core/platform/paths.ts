import path from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Paths {
  data: string;
  store: string;
  /** Touched after every commit that adds to the change log. */
  bell: string;
  backups: string;
  identityBackups: string;
  /** V8's compiled code, which shortens a cold start. */
  compileCache: string;
  /** The embedding model, once it is fetched. */
  model: string;
  /** The symbol indexes, which `legion index` can make again. */
  symbols: string;
  indexLogs: string;
  watchToml: string;
  clusterToml: string;
  verbs: string;
  token: string;
  /** Copies of the settings files from when they last read well. */
  lastGood: string;
  /** A private copy of a capability's scripts, for as long as each run lasts. */
  capabilityRuns: string;
  /** The stable launcher and the runtime that hooks name. */
  launcher: string;
  /** The one-plugin marketplace that Claude Code reads in place. */
  marketplace: string;
  /** Chromium's profile for the window. */
  window: string;
  /** The resident process holds the lock, and says who it is in the record. */
  residentLock: string;
  residentRecord: string;
  /** Woken agents' locks and last screens, and sessions' bells. */
  wakes: string;
  /** The locks of local pull requests' checks and merges, and the copy that checks run in. */
  checks: string;
  daemonLog: string;
  hookErrors: string;
  deliveries: string;
  bypasses: string;
  etcUsage: string;
  claudeConfig: string;
  /** Claude Code's `projects` folder. */
  transcripts: string;
  /** The user's own prices for models. */
  prices: string;
}

/** Plugin variables play no part here, so the CLI, hooks and the app always agree on one store. */
export function resolvePaths(env: Environment, home: string, platform: NodeJS.Platform): Paths {
  const standard = standardDataDir(env, home, platform);
  const data = path.resolve(env.LEGION_DATA_DIR || standard);
  const state =
    data === standard
      ? path.join(env.XDG_STATE_HOME || path.join(home, '.local/state'), 'legion')
      : path.join(data, 'logs');
  const isMacsOwn = platform === 'darwin' && data === standard;
  const claudeConfig = path.resolve(env.CLAUDE_CONFIG_DIR || path.join(home, '.claude'));
  return {
    data,
    store: path.join(data, 'legion.sqlite'),
    bell: path.join(data, 'bell'),
    backups: path.join(data, 'backups'),
    identityBackups: path.join(data, 'identity-backups'),
    compileCache: path.join(data, 'cache/compiled'),
    model: path.join(data, 'model'),
    symbols: path.join(data, 'cache/symbols'),
    indexLogs: path.join(state, 'index-logs'),
    watchToml: path.join(data, 'watch.toml'),
    clusterToml: path.join(data, 'cluster.toml'),
    verbs: env.LEGION_VERBS_DIR || path.join(data, 'verbs'),
    token: path.join(data, 'daemon.token'),
    lastGood: path.join(data, 'cache/last-good'),
    capabilityRuns: path.join(data, 'cache/runs'),
    launcher: path.join(data, 'launcher'),
    marketplace: path.join(data, 'claude-code'),
    window: path.join(data, 'window'),
    residentLock: path.join(data, 'resident.lock'),
    residentRecord: path.join(data, 'resident.json'),
    wakes: path.join(data, 'wakes'),
    checks: path.join(data, 'checks'),
    daemonLog: path.join(isMacsOwn ? path.join(home, 'Library/Logs/legion') : state, 'daemon.log'),
    hookErrors: path.join(data, 'logs/hook-errors.log'),
    deliveries: path.join(state, 'delivery.jsonl'),
    bypasses: path.join(state, 'bypass.jsonl'),
    etcUsage: path.join(state, 'etc-usage.jsonl'),
    claudeConfig,
    transcripts: path.resolve(
      env.LEGION_HOME ? path.join(env.LEGION_HOME, '.claude') : claudeConfig,
      'projects',
    ),
    prices: path.join(data, 'prices.toml'),
  };
}

function standardDataDir(env: Environment, home: string, platform: NodeJS.Platform): string {
  if (platform === 'darwin') return path.join(home, 'Library/Application Support/legion');
  if (platform === 'win32')
    return path.join(env.APPDATA || path.join(home, 'AppData/Roaming'), 'legion/data');
  return path.join(env.XDG_DATA_HOME || path.join(home, '.local/share'), 'legion');
}
