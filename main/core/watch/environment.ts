import type { Environment } from '../platform/paths.ts';

// The daemon is often started from inside an agent's session, in one repo, with that shell's keys.

/** What makes a process part of one session, one wake or the app. No child of the daemon inherits these. */
const OF_THE_PARENT = matcher([
  ...['CLAUDECODE', 'CLAUDE_PID', 'CLAUDE_PROJECT_DIR', 'CLAUDE_ENV_FILE', 'CLAUDE_PLUGIN_*', 'ELECTRON_*'],
  ...['CLAUDE_CODE_SESSION_*', 'CLAUDE_CODE_MESSAGING_*', 'CLAUDE_CODE_ENTRYPOINT', 'CLAUDE_CODE_SSE_PORT'],
  ...['LEGION_AGENT', 'LEGION_REPO', 'LEGION_AUTO_WAKE', 'LEGION_WAKE_*', 'LEGION_SPAWN_SOURCE'],
  ...['LEGION_SKIP_*', 'LEGION_BYPASS_*'],
]);

/** An API key is not among them: it would move the agent from the subscription to metered billing. */
const USUAL = [
  ...['HOME', 'PATH', 'USER', 'LOGNAME', 'SHELL', 'LANG', 'LANGUAGE', 'LC_*', 'TZ', 'TMPDIR', 'XDG_*'],
  ...[
    'SSH_AUTH_SOCK',
    'DBUS_SESSION_BUS_ADDRESS',
    'DISPLAY',
    'WAYLAND_DISPLAY',
    'XAUTHORITY',
    'GIT_CONFIG_NOSYSTEM',
  ],
  ...['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY', 'NO_PROXY', 'NODE_EXTRA_CA_CERTS', 'SSL_CERT_*'],
  ...['SYSTEMROOT', 'SYSTEMDRIVE', 'WINDIR', 'COMSPEC', 'PATHEXT', 'TEMP', 'TMP', 'USERPROFILE', 'USERNAME'],
  ...['APPDATA', 'LOCALAPPDATA', 'PROGRAMDATA', 'PROGRAMFILES*', 'HOMEDRIVE', 'HOMEPATH'],
  ...[
    'LEGION_*',
    'HF_ENDPOINT',
    'HF_HUB_OFFLINE',
    'GH_TOKEN',
    'GITHUB_TOKEN',
    'GITHUB_API_URL',
    'GH_CONFIG_DIR',
  ],
  ...['CLAUDE_CONFIG_DIR', 'CLAUDE_CODE_OAUTH_TOKEN', 'CLAUDE_CODE_TMPDIR', 'CLAUDE_CODE_GIT_BASH_PATH'],
  ...['CLAUDE_CODE_DISABLE_*', 'CLAUDE_CODE_MAX_*', 'DISABLE_*', 'ANTHROPIC_BASE_URL', 'ANTHROPIC_MODEL'],
];

/** Names match in any letter case, as they do on Windows. */
function matcher(patterns: readonly string[]): (name: string) => boolean {
  const upper = patterns.map((pattern) => pattern.toUpperCase());
  return (given) => {
    const name = given.toUpperCase();
    return upper.some((one) => (one.endsWith('*') ? name.startsWith(one.slice(0, -1)) : name === one));
  };
}

/** For a daemon or a runner: everything but the parent's identity, so that `pass_env` has it to choose from. */
export function ownEnvironment(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !OF_THE_PARENT(name)));
}

/** For a woken agent: the usual variables, and those that watch.toml names. */
export function agentEnvironment(env: Environment, passed: readonly string[]): Environment {
  const isWanted = matcher([...USUAL, ...passed]);
  return Object.fromEntries(Object.entries(ownEnvironment(env)).filter(([name]) => isWanted(name)));
}
