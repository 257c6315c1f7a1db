import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { nodePackage } from '../../cli/bin/carried-node.cjs';
import { missingClient, runAgent } from '../support/claude.ts';
import { enter, linkOf } from '../support/http.ts';
import { makeNextVersion } from '../support/install.ts';
import { ELECTRON } from '../support/launch.ts';
import { liveThrough } from '../support/live-agent.ts';
import { missingModel, WITH_MODEL } from '../support/model.ts';
import { bash } from '../support/model-api.ts';
import { skipWhen } from '../support/requires.ts';
import { createSandbox } from '../support/sandbox.ts';
import { createTeam } from '../support/team.ts';
import { missingWindow } from '../support/window.ts';
import {
  cliOf,
  expectAppOpens,
  expectCodeIntelligence,
  expectSearchByMeaning,
  linkedCopy,
  made,
  npm,
} from './installs.ts';

skipWhen(missingClient() || missingWindow() || missingModel());

/** The only Node on PATH is the machine's own, which in CI is older than Legion needs. */
const env = { PATH: npm.env.PATH };

describe.each(['tarball', 'git'])('installed from %s', (way) => {
  const program = made(way, 'bin/legion');
  const root = made(way, 'lib/node_modules/legion');

  test('it is a copy that ran no install script and runs on its own Node', async () => {
    expect(fs.realpathSync(program)).toBe(`${fs.realpathSync(root)}/cli/bin/legion.cjs`);
    expect(fs.lstatSync(root).isDirectory()).toBe(true);
    const query = ':attr(scripts, [preinstall]), :attr(scripts, [install]), :attr(scripts, [postinstall])';
    const [node, ...args] = [...npm.command, 'query', '-g', '--prefix', made(way), query];
    expect(JSON.parse(execFileSync(node, args, { env: npm.env }).toString()).map(({ name }) => name)).toEqual(
      [],
    );
    // What npm runs for a package with a binding.gyp needs Python and make.
    expect(fs.existsSync(path.join(root, 'node_modules/better-sqlite3/build'))).toBe(false);
    expect(await cliOf(createSandbox(), program, env)(['doctor'])).toMatch(
      new RegExp(`ok +runtime +Node 24\\S+ at ${fs.realpathSync(root)}/node_modules/`),
    );
  });

  test('an agent is briefed with what the operator reflected, and the operator recalls what it adds', async () => {
    const box = createSandbox();
    const [legion, cwd] = [cliOf(box, program, env), box.repo('api')];
    await legion(['init']);
    await legion(['reflect', '--text', 'Deploys wait for the migration'], { cwd });
    const script = [bash('legion reflect --text "Rollbacks take two minutes"'), 'Done.'];
    const { turns } = await runAgent(box, cwd, script, { env });
    expect(turns[0].text).toContain('Deploys wait for the migration');
    expect(await legion(['recall', '--context', 'rollbacks'], { cwd })).toContain(
      'Rollbacks take two minutes',
    );
  });

  test('it searches by meaning, and indexes and searches code', async () => {
    const box = createSandbox();
    await expectSearchByMeaning(cliOf(box, program, env));
    await expectCodeIntelligence(box, cliOf(box, program, env));
  });

  test('`legion serve` serves the control room', async () => {
    const child = createSandbox().start(['serve', '--port', '0'], { program: [program], env });
    const { call, home, cookie } = await enter(await linkOf(child));
    expect((await call('setup.about')).value.root).toBe(fs.realpathSync(root));
    expect(await (await fetch(home, { headers: { cookie } })).text()).toContain('<title>Legion</title>');
    child.kill('SIGINT');
    expect((await child.done).code).toBe(0);
  });

  test('`legion app` opens the window', async () => {
    await expectAppOpens(createSandbox(), program, {
      ...env,
      ELECTRON_OVERRIDE_DIST_PATH: path.dirname(ELECTRON),
    });
  });
});

test('where Electron cannot be downloaded, `legion app` says so and serves the browser', async () => {
  const child = createSandbox().start(['app', '--port', '0'], {
    program: [made('tarball/bin/legion')],
    env: { ...env, DISPLAY: 'unused', ELECTRON_OVERRIDE_DIST_PATH: undefined },
  });
  expect((await (await enter(await linkOf(child))).call('overview.glance')).ok).toBe(true);
  child.kill('SIGINT');
  expect((await child.done).stderr).toContain('Electron could not be downloaded');
});

test('a build from another kind of machine says why it cannot search by meaning, and searches by keyword', async () => {
  const box = createSandbox();
  const prefix = linkedCopy(box, made('tarball'), 'prefix');
  fs.rmSync(path.join(prefix, 'lib/node_modules/legion/out/onnxruntime'), { recursive: true });
  const program = path.join(prefix, 'bin/legion');
  const legion = cliOf(box, program, WITH_MODEL);
  await legion(['reflect', '--repo', 'api', '--text', 'Deploys wait']);
  expect(await box.start(['backfill'], { program: [program], env: WITH_MODEL }).done).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`no runtime for ${process.platform} on ${process.arch}`),
  });
  expect(await legion(['recall', '--repo', 'api', '--context', 'deploys'])).toContain('Deploys wait');
});

test('a checkout builds on its own Node even when npm has dropped the link to it, as npm 10 does', async () => {
  const box = createSandbox();
  const cwd = path.join(box.home, 'checkout');
  const { scripts, optionalDependencies } = JSON.parse(fs.readFileSync(made('repo/package.json'), 'utf8'));
  const build = 'node -p process.execPath';
  box.write('checkout/package.json', { scripts: { prepare: scripts.prepare, build }, optionalDependencies });
  for (const part of ['packaging', 'cli/bin'])
    fs.cpSync(made('repo', part), path.join(cwd, part), { recursive: true });
  for (const name of ['electron-vite', '@oxc-parser/binding'])
    box.write(`checkout/node_modules/${name}/package.json`, {});
  const carried = `node_modules/${nodePackage}`;
  linkedCopy(box, made('tarball/lib/node_modules/legion', carried), `checkout/${carried}`);
  const { stderr } = await box.start(['run', 'prepare'], { program: npm.command, cwd, env: npm.env }).done;
  expect(stderr).toContain(`${cwd}/${carried}/bin/node`);
});

test("npm's upgrade in place leaves a live agent's hooks working, on the new version", async () => {
  const team = createTeam();
  const { box } = team;
  const prefix = linkedCopy(box, made('tarball'), 'prefix');
  const tarball = fs.readdirSync(made()).find((name) => name.endsWith('.tgz'));
  execFileSync('tar', ['-xzf', made(tarball), '-C', box.tmp]);
  makeNextVersion(path.join(box.tmp, 'package'));
  execFileSync('tar', ['-cf', 'next.tar', 'package'], { cwd: box.tmp });
  const program = [path.join(prefix, 'bin/legion')];
  const install = ['install', '-g', '--offline', '--prefix', prefix, path.join(box.tmp, 'next.tar')];
  const upgrade = async () =>
    expect(await box.start(install, { program: npm.command, env: npm.env }).done).toMatchObject({ code: 0 });
  expect(await liveThrough(team, program, upgrade, env)).toContain('[Legion 2]');
}, 240_000);

test("moving the prefix, with Legion's Node in it, leaves a live agent's hooks working", async () => {
  const team = createTeam();
  const prefix = linkedCopy(team.box, made('tarball'), 'prefix');
  await liveThrough(team, [path.join(prefix, 'bin/legion')], () => fs.renameSync(prefix, `${prefix} 2`), env);
});
