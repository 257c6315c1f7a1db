import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createCore } from '../../support/core.ts';
import { createSandbox } from '../../support/sandbox.ts';

const USER_SETTINGS = {
  model: 'opus',
  permissions: { allow: ['Bash(npm test)', 'Bash(legion recall:*)'], deny: ['Bash(rm:*)'] },
  hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] },
  enabledPlugins: { 'linter@tools': true },
};

function setUp(content) {
  const team = createCore();
  const file = path.join(team.box.env.CLAUDE_CONFIG_DIR, 'settings.json');
  if (content !== undefined) team.box.write(file, content);
  const text = () => fs.readFileSync(file, 'utf8');
  return { ...team, file, text, settings: () => JSON.parse(text()) };
}

/** Every file under a folder, with its content. */
function snapshot(folder) {
  const files = fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile());
  return Object.fromEntries(
    files.map(({ parentPath, name }) => [
      path.join(parentPath, name),
      fs.readFileSync(path.join(parentPath, name), 'utf8'),
    ]),
  );
}

test("twice equals once, and the user's settings survive", async () => {
  const { call, box, settings } = setUp(USER_SETTINGS);
  await call('setup.init');
  const once = snapshot(box.home);
  expect((await call('setup.init')).steps).toEqual([]);
  await call('setup.init', { force: true });
  expect(snapshot(box.home)).toEqual(once);

  expect(settings()).toMatchObject({
    model: 'opus',
    hooks: USER_SETTINGS.hooks,
    enabledPlugins: { 'linter@tools': true, 'legion@legion-local': true },
  });
  const { allow, deny } = settings().permissions;
  expect([allow.slice(0, 2), deny]).toEqual([
    USER_SETTINGS.permissions.allow,
    USER_SETTINGS.permissions.deny,
  ]);
  expect(new Set(allow).size).toBe(allow.length);
});

test('no rule allows all of legion, or a verb that deletes or configures', async () => {
  const { call, settings } = setUp();
  await call('setup.init');
  const verbs = settings().permissions.allow.flatMap(
    (rule) => /^Bash\(legion(.*):\*\)$/.exec(rule)?.[1].trim() ?? [],
  );
  expect(verbs).toEqual(expect.arrayContaining(['recall', 'reflect', 'signal']));
  for (const verb of ['', 'forget', 'init', 'watch', 'watch add', 'serve', 'app', 'hook', 'reindex'])
    expect(verbs).not.toContain(verb);
});

test.each([
  ['two spaces', `${JSON.stringify(USER_SETTINGS, null, 2)}\n`],
  ['tabs and CRLF', JSON.stringify(USER_SETTINGS, null, '\t').replaceAll('\n', '\r\n')],
  ['four spaces and no containers', '{\n    "model": "opus"\n}\n'],
])('--uninstall gives back a settings file with %s, byte for byte', async (_name, original) => {
  const { call, text, core } = setUp(original);
  await call('setup.init');
  await call('setup.init', { uninstall: true });
  expect(text()).toBe(original);
  expect(fs.existsSync(core.config.paths.marketplace)).toBe(false);
  expect((await call('setup.init', { uninstall: true })).steps).toEqual([]);
});

test('--uninstall keeps what the user added meanwhile, and the memory', async () => {
  const { call, box, file, settings } = setUp();
  await call('setup.init');
  await call('memory.reflect', { repo: 'api', text: 'Kept.' });
  const edited = settings();
  edited.permissions.allow.push('Bash(ls)');
  box.write(file, edited);
  await call('setup.init', { uninstall: true });
  expect(settings()).toEqual({ permissions: { allow: ['Bash(ls)'] } });
  expect(await call('memory.stats')).toMatchObject([{ count: 1 }]);
});

test("the Rust Legion's plugin is switched off, so that no hook fires twice, and back on afterwards", async () => {
  const { call, settings } = setUp({ enabledPlugins: { 'legion@legion': true } });
  await call('setup.init');
  expect(settings().enabledPlugins).toEqual({ 'legion@legion': false, 'legion@legion-local': true });
  await call('setup.init', { uninstall: true });
  expect(settings()).toEqual({ enabledPlugins: { 'legion@legion': true } });
});

test('a dry run says what it would do and writes nothing', () => {
  const box = createSandbox();
  expect(box.ok(['init', '--dry-run'])).toMatch(/settings\.json\n {2}would enable the plugin/);
  expect(fs.readdirSync(box.home)).toEqual([]);
});

test.each([
  ['{\n  "model": "opus"\n  "theme": "dark"\n}', 'line 3'],
  ['[]', 'is not a JSON object'],
  ['{"permissions": {"allow": "Bash"}}', '"permissions.allow" that is not a list'],
  ['{"enabledPlugins": []}', '"enabledPlugins" that is not an object'],
])(
  'the settings %j are refused with the cause, even with --force, and nothing is written',
  async (content, cause) => {
    const { attempt, box } = setUp(content);
    const before = snapshot(box.home);
    expect((await attempt('setup.init', { force: true })).error.message).toContain(cause);
    expect(snapshot(box.home)).toEqual(before);
  },
);

test.each(['', '\uFEFF{"model": "opus"}'])(
  'the settings %j are read as a person meant them',
  async (content) => {
    const { call, settings } = setUp(content);
    await call('setup.init');
    expect(settings().enabledPlugins).toEqual({ 'legion@legion-local': true });
  },
);

test('settings that a dotfile manager links stay a link', async () => {
  const { call, box, file } = setUp();
  const real = box.write('dotfiles/settings.json', { model: 'opus' });
  fs.mkdirSync(path.dirname(file));
  fs.symlinkSync(real, file);
  await call('setup.init');
  expect(fs.lstatSync(file).isSymbolicLink()).toBe(true);
  expect(fs.readFileSync(real, 'utf8')).toContain('legion-local');
});

test('switching Claude Code to another data directory takes --force', async () => {
  const { call, box, settings } = setUp();
  await call('setup.init');
  const other = createCore({ box, env: { LEGION_DATA_DIR: path.join(box.home, 'other') } });
  expect((await other.attempt('setup.init')).error.message).toContain('--force');
  expect((await other.call('setup.about')).connection).toMatchObject({ state: 'broken', force: true });
  await other.call('setup.init', { force: true });
  expect(settings().extraKnownMarketplaces['legion-local'].source.path).toBe(
    other.core.config.paths.marketplace,
  );
});

test('disconnecting one Claude Code configuration leaves the plugin for another', async () => {
  const { call, box } = setUp();
  const work = createCore({ box, env: { CLAUDE_CONFIG_DIR: path.join(box.home, '.claude-work') } });
  await call('setup.init');
  await work.call('setup.init');
  await call('setup.init', { uninstall: true });
  expect((await call('setup.about')).connection.state).toBe('absent');
  expect((await work.call('setup.about')).connection.state).toBe('connected');
});
