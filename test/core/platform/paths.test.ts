import { expect, test } from 'vitest';
import { resolvePaths } from '../../../main/core/platform/paths.ts';

test.each([
  ['linux', {}, '/h/.local/share/legion'],
  ['linux', { XDG_DATA_HOME: '/x' }, '/x/legion'],
  ['linux', { LEGION_DATA_DIR: '' }, '/h/.local/share/legion'],
  ['darwin', {}, '/h/Library/Application Support/legion'],
  ['win32', { APPDATA: '/roaming' }, '/roaming/legion/data'],
  ['darwin', { LEGION_DATA_DIR: '/own', XDG_DATA_HOME: '/x' }, '/own'],
])('on %s with %o the store is in %s', (platform, env, data) => {
  expect(resolvePaths(env, '/h', platform).store).toBe(`${data}/legion.sqlite`);
});

test.each([
  ['linux', {}, '/h/.local/state/legion', '/h/.local/state/legion'],
  ['linux', { XDG_STATE_HOME: '/x' }, '/x/legion', '/x/legion'],
  ['darwin', {}, '/h/.local/state/legion', '/h/Library/Logs/legion'],
  ['darwin', { LEGION_DATA_DIR: '/own' }, '/own/logs', '/own/logs'],
])("on %s with %o the logs are in %s, and the daemon's in %s", (platform, env, state, daemon) => {
  expect(resolvePaths(env, '/h', platform)).toMatchObject({
    indexLogs: `${state}/index-logs`,
    deliveries: `${state}/delivery.jsonl`,
    bypasses: `${state}/bypass.jsonl`,
    etcUsage: `${state}/etc-usage.jsonl`,
    daemonLog: `${daemon}/daemon.log`,
  });
});

test("a plugin's variables move nothing, so the CLI and the hooks open one store", () => {
  const plugin = { CLAUDE_PLUGIN_DATA: '/plugin/data', CLAUDE_PLUGIN_ROOT: '/plugin' };
  expect(resolvePaths(plugin, '/h', 'linux')).toEqual(resolvePaths({}, '/h', 'linux'));
});

test("LEGION_DATA_DIR holds all of Legion's own files", () => {
  const {
    claudeConfig: _,
    transcripts: __,
    ...own
  } = resolvePaths({ LEGION_DATA_DIR: '/own' }, '/h', 'linux');
  expect(Object.values(own).filter((file) => !file.startsWith('/own'))).toEqual([]);
});
