import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { renderTrial } from '../../../cli/commands/guards-text.ts';
import { nameIn, namesInProse } from '../../../main/core/code/guidance/patterns.ts';
import { outlineOf } from '../../../main/core/code/guidance/read.ts';
import { readRuleFor } from '../../../main/core/guards/user-rules.ts';
import { createTeam } from '../../support/hooks.ts';
import { indexedCode, STORE_PROJECT } from '../../support/indexers.ts';

const LONG = Array.from(
  { length: 60 },
  (_, n) => `export function step${n}() {\n${'  // work\n'.repeat(8)}}\n`,
).join('');
const FILES = {
  ...STORE_PROJECT,
  'src/long.ts': LONG,
  'docs/notes.md': 'The Database is small.\n',
  '.gitignore': 'dist\n',
};

/** An indexed repo. `agent()` is a new session in it, which has been told nothing. */
async function guided(files = FILES, options = {}) {
  const team = createTeam(options);
  const code = await indexedCode(files, { world: team });
  function agent(cwd = code.folder) {
    const session = team.session('api', { cwd });
    async function use(tool_name, tool_input, fields = {}) {
      const answer = await session.send('PreToolUse.Bash', { tool_name, tool_input, ...fields });
      const { permissionDecision, updatedInput: input, ...said } = answer?.hookSpecificOutput ?? {};
      const text = said.permissionDecisionReason ?? said.additionalContext ?? '';
      return { outcome: permissionDecision ?? (input ? 'rewrite' : text ? 'hint' : 'silent'), text, input };
    }
    expect(fs.existsSync(team.core.config.paths.hookErrors)).toBe(false);
    return { ...session, use, bash: (command, fields) => use('Bash', { command }, fields) };
  }
  const outcomes = async (lines) => {
    const all = {};
    for (const line of lines) all[line] = (await agent().bash(line)).outcome;
    agent();
    return all;
  };
  return {
    ...code,
    team,
    agent,
    at: (file) => path.join(code.folder, file),
    reflect: (text) => team.idOf('memory.reflect', { repo: 'api', text }),
    bypasses: async () =>
      (await team.call('telemetry.bypasses', {})).map(
        (row) => `${row.tool} ${row.pattern}: ${row.bypass_reason}`,
      ),
    expectOutcomes: async (table) => expect(await outcomes(Object.keys(table))).toEqual(table),
  };
}

describe('a search for a name', () => {
  test('is answered with every line that it would find, sorted by what each is', async () => {
    const { agent, git, team } = await guided();
    const { outcome, text } = await agent().bash('grep -rn findPending .');
    expect(outcome).toBe('deny');
    expect(text).toMatch(
      /Defined:\nsrc\/store.ts:14: export function findPending.*\nReferenced:\nsrc\/main.ts:1: .*\nsrc\/main.ts:4: .*\nOther text.*\nsrc\/main.ts:3: \/\/ findPending is not used/,
    );
    for (const line of git('grep', '-n', 'findPending').split('\n'))
      expect(text).toContain(line.replace(/(:\d+:)/, '$1 '));
    expect(text).toContain('repeat the call, or end it with `# legion-bypass: <reason>`');
    expect((await agent().use('Grep', { pattern: 'Database' })).text).toContain(
      'docs/notes.md:1: The Database',
    );
    expect((await agent().use('Grep', { pattern: 'Database', type: 'ts' })).text).not.toContain('notes.md');
    expect(JSON.stringify(await team.call('audit.list', {}))).not.toContain('guard-deny');
  });

  test('is stopped only when the answer stands for the whole call', async () => {
    const { expectOutcomes } = await guided();
    await expectOutcomes({
      'rg -n findPending': 'deny',
      'cd src && grep -rw Database . 2>/dev/null': 'deny',
      "git grep -n '\\bDatabase\\b'": 'deny',
      'ag Database src': 'deny',
      "grep -r --include='*.ts' -e Database": 'deny',
      'grep -rn -A5 findPending .': 'hint',
      'grep -rc findPending .': 'hint',
      'rg -t ts -t md findPending': 'hint',
      'grep -rn "function findPending" src': 'hint',
      'grep -rn findPending . | wc -l': 'hint',
      'grep -rn findPending . > found.txt': 'hint',
      'grep -rn findPending . && npm test': 'hint',
      'npm test; grep -rn findPending .': 'hint',
      'echo $(grep -rl findPending .)': 'hint',
      'rg --no-ignore findPending': 'hint',
      "rg -g '!src/main.ts' findPending": 'hint',
      'grep -r findPending src /etc/ssl': 'hint',
      'grep -r Database docs': 'hint',
      'git log -S findPending': 'hint',
      "find . -name 'Database*'": 'hint',
      'fd Database': 'hint',
      'git ls-files': 'hint',
      'grep findPending src/store.ts': 'silent',
      'git grep findPending HEAD~1': 'silent',
      "grep -r --include='*.md' Database .": 'silent',
      'npm test | grep findPending': 'silent',
      'npm test | rg findPending': 'silent',
      'grep -r findPending /usr/share': 'silent',
      'grep -r "$NAME" .': 'silent',
      'grep -r size .': 'silent',
      'grep -r unknownName .': 'silent',
      'echo grep -r findPending .': 'silent',
    });
  });

  test('gets only a hint from an index that is behind, partial or of another tree', async () => {
    const { agent, write, index, git, box, team } = await guided();
    const search = (cwd?: string) => agent(cwd).bash('grep -rn findPending .');
    const hint = (text) => ({ outcome: 'hint', text: expect.stringContaining(text) });
    const worktree = path.join(box.home, 'feature');
    git('worktree', 'add', '-q', worktree);
    expect(await search(worktree)).toMatchObject(hint('your worktree may differ'));
    expect((await agent().bash(`cd ${worktree} && grep -r findPending .`)).outcome).toBe('hint');

    write('src/new.ts', 'export const unseen = 1;\n');
    expect(await search()).toMatchObject(hint('src/store.ts:14'));
    expect(await search()).toMatchObject(hint('behind the files'));
    await index();
    expect((await search()).outcome).toBe('deny');

    await team.call('guards.set', { repo: 'api', mode: 'warn' });
    expect((await search()).outcome).toBe('hint');
    await team.call('guards.set', { repo: 'api', mode: 'enforce' });
    write('tools/pyproject.toml', '');
    write('tools/run.py', 'x = 1\n');
    await index();
    expect((await search()).outcome).toBe('hint');
  });

  test('is not stopped when it finds too much, or what the user keeps private', async () => {
    const { expectOutcomes, box } = await guided({
      ...FILES,
      'docs/many.md': 'step1\n'.repeat(61),
      '.env': 'step20=secret\n',
      'keys/live.txt': 'step30 secret\n',
    });
    box.write('api/.claude/settings.json', { permissions: { deny: ['Read(./keys/**)', 'Bash(ack *)'] } });
    await expectOutcomes({
      'grep -rw step1 .': 'hint',
      'grep -r step20 .': 'hint',
      'grep -r step30 .': 'hint',
      'ack step40': 'hint',
      'grep -r step40 .': 'deny',
    });
  });

  test('that only another repo defines is not blocked', async () => {
    const { agent, team } = await guided();
    const source = 'export function name() {}\nexport function pollScans() {}\n';
    await indexedCode({ 'package.json': {}, 'web.ts': source }, { name: 'web', world: team });
    expect((await agent().bash('grep -rn name .')).outcome).toBe('silent');
    expect(await agent().use('Grep', { pattern: 'pollScans' })).toMatchObject({
      outcome: 'hint',
      text: expect.stringContaining('fn pollScans: web.ts:2 in web'),
    });
  });
});

test('every answer can be bypassed, and each bypass is logged', async () => {
  const { agent, at, bypasses, team } = await guided();
  const { use, bash } = agent();
  for (const [tool, input] of [
    ['Bash', { command: 'grep -r findPending .' }],
    ['Grep', { pattern: 'Database' }],
    ['Read', { file_path: at('src/long.ts') }],
  ])
    expect([(await use(tool, input)).outcome, (await use(tool, input)).outcome]).toEqual(['deny', 'silent']);
  expect((await bash('rg step5 # legion-bypass: I want the raw lines')).outcome).toBe('silent');
  expect((await bash('LEGION_BYPASS_GREP=1 rg step6')).outcome).toBe('silent');
  await bash("grep -r '# legion-bypass: ' .");
  expect(await bypasses()).toEqual([
    'Bash findPending: Repeated after the answer',
    'Grep Database: Repeated after the answer',
    'Read src/long.ts: Repeated after the answer',
    'Bash step5: I want the raw lines',
    'Bash step6: LEGION_BYPASS_GREP',
  ]);
  expect((await team.call('telemetry.summary', {})).every((row) => row.had_sym_hits_pct === 1)).toBe(true);
});

test('off switches silence their guards, and log what would have been answered', async () => {
  const switches = ['BYPASS_READ', 'SKIP_PRE_GREP_SCIP', 'SKIP_PRE_BASH_GREP', 'SKIP_PRE_BASH_LS'];
  const env = Object.fromEntries(switches.map((name) => [`LEGION_${name}`, '1']));
  const { agent, at, bypasses } = await guided(FILES, { env });
  const { use, bash } = agent();
  const answers = [
    await use('Read', { file_path: at('src/long.ts') }),
    await use('Grep', { pattern: 'Database' }),
    await bash('grep -r Database .'),
    await bash('ls; grep -rc Database .'),
  ];
  expect(answers.map(({ text }) => text).join('')).toBe('');
  expect(await bypasses()).toEqual([
    'Read src/long.ts: LEGION_BYPASS_READ',
    'Grep Database: LEGION_SKIP_PRE_GREP_SCIP',
    'Bash Database: LEGION_SKIP_PRE_BASH_GREP',
  ]);
});

test.each([
  ['LEGION_SKIP_PRE_GREP', 'Grep', { pattern: 'Database' }],
  ['LEGION_SKIP_PRE_READ_SYM', 'Read', { file_path: 'src/long.ts' }],
  [
    'LEGION_SKIP_SCRIPT_SEARCH',
    'Bash',
    { command: `python3 -c '[re.match("a", d[0]) for d in os.walk(".")]'` },
  ],
])('%s alone silences its guard', async (name, tool, input) => {
  const said = async (env) => (await (await guided(FILES, { env })).agent().use(tool, input)).text;
  expect(await said({})).not.toBe('');
  expect(await said({ [name]: '1' })).toBe('');
});

test('a trial names a bypass with its reason, and logs none', async () => {
  const { call, bypasses } = await guided();
  const trial = await call('guards.test', {
    repo: 'api',
    command: 'grep -r Database . # legion-bypass: a macro',
  });
  expect(renderTrial(trial)).toBe('pass\nbypass: Database (a macro)');
  expect(await bypasses()).toEqual([]);
});

test('rg becomes find-content only where that finds the same', async () => {
  const { agent, expectOutcomes, box, folder, write, index } = await guided();
  const { input } = await agent().bash("rg -in 'what waits|in this'");
  expect(input.command).toBe(
    "legion sym etc find-content 'what waits|in this' --repo api --text --ignore-case",
  );
  const printed = box.ok(
    ['sym', 'etc', 'find-content', 'what waits|in this', '--repo', 'api', '--text', '--ignore-case'],
    { cwd: folder },
  );
  expect(printed).toContain('Finds what waits');
  await expectOutcomes({
    "rg -F 'a.b' .": 'rewrite',
    "rg 'a.b' src": 'silent',
    "rg -l 'a.b'": 'silent',
    "rg -C2 'a.b'": 'silent',
    "rg -e '-a'": 'silent',
    "rg 'a.b' | head": 'silent',
    "cd src && rg 'a.b'": 'silent',
    "timeout 5 rg 'a.b'": 'silent',
    "git grep 'a.b'": 'silent',
    "rg 'a.b' # legion-bypass: its colours": 'silent',
  });
  box.write('api/.claude/settings.json', { permissions: { deny: ['Read(./keys/**)'] } });
  await expectOutcomes({ "rg 'a.b'": 'silent' });
  fs.rmSync(path.join(folder, '.claude'), { recursive: true });
  write('data.txt', 'a'.repeat(3 * 2 ** 20));
  await index();
  await expectOutcomes({ "rg 'a.b'": 'silent' });
});

test('a hint is given once for a context, and approves nothing', async () => {
  const { agent } = await guided();
  const { bash, use, send } = agent();
  const script = `python3 -c 'import os,re\nfor d in os.walk("."): re.search("a", d[0])'`;
  for (const [line, says] of [
    ['ls src', 'legion sym tree'],
    [script, 'find-content'],
    ['grep -rc Database .', 'class Database: src/store.ts:5'],
  ]) {
    const { hookSpecificOutput } = await send('PreToolUse.Bash', { tool_input: { command: line } });
    expect(hookSpecificOutput).toEqual({
      hookEventName: 'PreToolUse',
      additionalContext: expect.stringContaining(says),
    });
    expect((await bash(line)).outcome).toBe('silent');
    expect((await bash(line, { agent_id: 'sub' })).outcome).toBe('hint');
  }
  expect((await use('Glob', { pattern: '**/findPending*' })).text).toContain('src/store.ts:14');
  expect((await use('Glob', { pattern: '**/*.ts' })).outcome).toBe('silent');
  const content = 'for f in Path(".").rglob("*.ts"):\n  if "a" in f.read_text(): print(f)';
  expect((await agent().use('Write', { file_path: '/tmp/seek.py', content })).text).toContain('find-content');

  const crowded = agent();
  expect((await crowded.bash('ls && git push -f')).text).not.toContain('sym tree');
  expect((await crowded.bash('ls')).text).toContain('sym tree');
});

test('searches and the web bring up strong matches from memory, once', async () => {
  const { agent, reflect } = await guided();
  await reflect('findPending skips locked rows');
  await reflect('ECONNRESET in webhook tests comes from keep-alive in the mock server');
  const { bash, use } = agent();
  expect((await bash('grep -r findPending .')).text).toMatch(/Defined:.*skips locked rows/s);
  expect((await use('WebSearch', { query: 'webhook pricing comparison for startups' })).outcome).toBe(
    'silent',
  );
  expect((await use('WebSearch', { query: 'ECONNRESET keep-alive mock server' })).text).toContain(
    'comes from',
  );
  expect((await bash("grep -rE 'ECONNRESET|webhook' .")).outcome).toBe('silent');
  expect((await agent().bash("grep -rE '\\bECONNRESET|webhook' .")).text).toContain('comes from');
  const fetched = await agent().use('WebFetch', {
    url: 'https://example.com/a',
    prompt: 'ECONNRESET with keep-alive',
  });
  expect(fetched.text).toContain('comes from');
});

test('a long Read gets the outline, while the file is as it was indexed', async () => {
  const { agent, at, write } = await guided();
  const read = (more = {}, file = 'src/long.ts') => agent().use('Read', { file_path: at(file), ...more });
  expect((await read()).text).toMatch(
    /600 lines.*\n1-10 fn step0\n11-20 fn step1\n.*591-600 fn step59\n.*repeat the call/s,
  );
  for (const more of [{ limit: 500 }, { offset: 102 }]) expect((await read(more)).outcome).toBe('silent');
  expect((await read({ offset: 101, limit: 501 })).outcome).toBe('deny');
  for (const file of ['src/store.ts', 'src/none.ts', 'package.json'])
    expect((await read({}, file)).outcome).toBe('silent');
  write('src/long.ts', `\n${LONG}`);
  expect((await read()).outcome).toBe('silent');
  expect(outlineOf([{ kind: 'fn', name: 'setUp', owner: null, line: 1, end_line: 40 }], 600)).toBeNull();
});

test('the first edit of a file brings up the reflections that name it or its symbols', async () => {
  const { agent, at, reflect, git, box } = await guided();
  await reflect('findPending skips locked rows');
  await reflect('Keep store.ts free of imports, for the worker');
  await reflect('The store in the office closes at five');
  const { use } = agent();
  const { outcome, text } = await use('Edit', { file_path: at('src/store.ts') });
  expect([outcome, text.match(/locked rows|free of imports|office/g).sort()]).toEqual([
    'hint',
    ['free of imports', 'locked rows'],
  ]);
  await reflect('store.ts has a newer note');
  expect((await use('Edit', { file_path: at('src/store.ts') })).outcome).toBe('silent');
  expect((await use('Write', { file_path: at('src/long.ts') })).outcome).toBe('silent');

  const worktree = path.join(box.home, 'feature');
  git('worktree', 'add', '-q', worktree);
  expect((await agent(worktree).use('Edit', { file_path: 'src/store.ts' })).text).toContain('locked rows');
});

test("Explore runs as Legion's agent, unless the agent or the user's rules say otherwise", async () => {
  const { agent, box, bypasses } = await guided();
  const task = { subagent_type: 'Explore', description: 'Look', prompt: 'Who calls findPending?' };
  const explore = (more = {}) => agent().use('Agent', { ...task, ...more });
  expect((await explore()).input).toEqual({
    description: 'Look',
    subagent_type: 'legion:legion-explore',
    prompt: expect.stringMatching(/^Who calls findPending\?\n\n.*\n- fn findPending: src\/store.ts:14/),
  });
  expect((await explore({ subagent_type: 'Plan' })).outcome).toBe('silent');
  expect((await explore({ prompt: 'Go.\n# legion-bypass: not code' })).outcome).toBe('silent');
  expect(await bypasses()).toEqual(['Agent Look: not code']);
  box.write('api/.claude/settings.json', { permissions: { deny: ['Agent(Explore)'] } });
  expect((await explore()).outcome).toBe('silent');
});

test('`sym etc` asks before it reaches private files, in any repo', async () => {
  const { agent, expectOutcomes, box } = await guided();
  box.write('api/.claude/settings.json', { permissions: { deny: ['Read(./secrets.json)'] } });
  await expectOutcomes({
    'legion sym etc find-content KEY --text': 'silent',
    'legion sym etc find-content KEY --hidden': 'ask',
    'timeout 9 legion sym etc find-content "--no-"ignore KEY | head': 'ask',
    'legion sym etc extract secrets.json --field key': 'ask',
    'legion sym etc extract --field name package.json': 'silent',
  });
  expect((await agent(box.repo('scratch')).bash('legion sym etc find-content KEY --no-ignore')).outcome).toBe(
    'ask',
  );
});

test.each([
  ['Read', true],
  ['Read(*.pem)', true],
  ['Read(./keys/**)', true],
  ['Read(/keys)', true],
  ['Read(~/api/keys/)', true],
  ['Read(//home/me/api/**/*.pem)', true],
  ['Read(./.env)', false],
  ['Edit(./keys/**)', false],
])('%s covering keys/live.pem is %s', (rule, covers) => {
  expect(readRuleFor([{ effect: 'deny', rule }], '/home/me/api/keys/live.pem') !== undefined).toBe(covers);
});

test('names are told from other patterns and from prose', () => {
  const patterns = [
    '\\bStore\\b',
    'export async function load_all',
    'findPending\\(',
    'id',
    'a.b',
    'Get|Put',
    'two words',
  ];
  expect(patterns.map(nameIn)).toEqual(['Store', 'load_all', 'findPending', null, null, null, null]);
  expect(namesInProse('see how `send` and findPending use the store, or MAX_ROWS')).toEqual([
    'send',
    'findPending',
    'MAX_ROWS',
  ]);
});
