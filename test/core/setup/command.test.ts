import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { agent } from '../../support/core.ts';
import { copyInstall } from '../../support/install.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { createTeam } from '../../support/team.ts';

test('the command needs no Node on PATH, outlives a move, and can be taken away', async () => {
  const box = createSandbox({ homeName: "Ana's home" });
  const file = path.join(box.home, '.local/bin/legion');
  const old = copyInstall(box, 'old');
  expect((await box.start(['install-cli'], old).done).stdout).toBe(
    `Installed ${file}\n${path.dirname(file)} is not on your PATH. Add it in your shell's profile, and open a new terminal.\n`,
  );
  const reflect = () =>
    box.start(['reflect', '--repo', 'api', '--text', 'a "b" $c'], {
      program: [file],
      env: { PATH: box.tmp },
    });
  expect((await reflect().done).code).toBe(0);
  expect(box.ok(['recall', '--repo', 'api', '--latest'])).toContain('a "b" $c');

  fs.rmSync(old.root, { recursive: true });
  box.ok(['now']);
  expect((await box.start(['--version'], { program: [file] }).done).stdout).toMatch(/^legion \d/);
  expect(box.ok(['install-cli', '--remove'])).toBe(`There is no ${file} now.`);
  expect(fs.existsSync(file)).toBe(false);
});

test('it says when another legion comes first on PATH, and nothing when none does', () => {
  const box = createSandbox();
  const other = box.write('other/legion', '#!/bin/sh\n', 0o755);
  const folder = path.join(box.home, 'bin');
  const adviceWith = (...folders) =>
    box.json(['install-cli', '--folder', 'bin'], { env: { PATH: folders.join(':') } }).advice;
  expect(adviceWith(path.dirname(other), folder)).toContain(`${other} comes first`);
  expect(adviceWith(folder, path.dirname(other))).toBeNull();
});

test("another program's file is neither replaced nor removed", async () => {
  const { box, refusal } = createTeam();
  const file = box.write('.local/bin/legion', 'The Rust one');
  for (const remove of [false, true])
    expect(await refusal('setup.installCli', { remove })).toContain(`${file} is there already`);
  expect(fs.readFileSync(file, 'utf8')).toBe('The Rust one');
});

test('neither an agent nor the sample team may install it', async () => {
  expect(await createTeam().refusal('setup.installCli', {}, agent('api'))).toContain('operator');
  expect(await createTeam({ env: { LEGION_DEMO: '1' } }).refusal('setup.installCli', {})).toContain(
    'sample team',
  );
});
