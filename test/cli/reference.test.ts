import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { FAMILIES } from '../../cli/families.ts';
import { parametersOf } from '../../cli/parameters.ts';
import { referenceMarkdown } from '../../cli/reference/markdown.ts';
import { PROJECT_ROOT } from '../support/environment.ts';
import { createSandbox } from '../support/sandbox.ts';

const families = await Promise.all(FAMILIES.map(async (family) => ({ ...family, ...(await family.load()) })));
const commands = families.flatMap((family) => family.commands);

test('docs/cli.md matches the command definitions (`npm run docs` rewrites it)', async () => {
  expect(fs.readFileSync(path.join(PROJECT_ROOT, 'docs/cli.md'), 'utf8')).toBe(await referenceMarkdown());
});

test.each(families)('the $title family lists the first word of each of its commands', (family) => {
  const defined = family.commands.flatMap(({ name, aliases = [] }) => [name.split(' ')[0], ...aliases]);
  expect(new Set(family.words)).toEqual(new Set(defined));
});

test.each(commands)('`legion $name --help` shows an example and explains every flag', (command) => {
  const box = createSandbox();
  const help = box.ok([...command.name.split(' '), '--help']);
  expect(help).toContain(command.examples[0]);
  for (const { usage, description, positional, isSynonym } of parametersOf(command)) {
    expect(description, usage).toMatch(/^\w/);
    if (!positional && !isSynonym) expect(help).toContain(usage);
  }
  expect(fs.existsSync(box.data)).toBe(false);
});
