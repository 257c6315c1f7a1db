import fs from 'node:fs';
import path from 'node:path';
import { Command as Parser } from 'commander';
import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { FAMILIES } from '../../cli/families.ts';
import { givenValues } from '../../cli/given.ts';
import { declare } from '../../cli/program.ts';
import { parseLine } from '../../main/core/guards/shell/parse.ts';
import { parseInput } from '../../main/core/operation/input.ts';
import { PROJECT_ROOT } from '../support/environment.ts';

const commands = (await Promise.all(FAMILIES.map(({ load }) => load()))).flatMap((one) => one.commands);
const PAGES = ['README.md', ...fs.globSync('docs/*.md', { cwd: PROJECT_ROOT })];

const AN_ID = '019b5a2e-7c10-7000-8000-000000000000';

/** The arguments of each `legion` that a script runs, unless only running it would tell them. */
const callsIn = (script) =>
  parseLine(script.replaceAll('<id>', AN_ID).replace('claude mcp add legion --', ''), null)
    .commands.filter(
      ({ program, args }) => program === 'legion' && !args.some(({ value }) => value.startsWith('$(')),
    )
    .map(({ args }) => args.map(({ value }) => value));

/** Parses a command line as the CLI does, and runs nothing. Gives the command's name. */
async function parsed(args) {
  const program = new Parser('legion').enablePositionalOptions().exitOverride();
  program
    .option('-v')
    .option('--version')
    .configureOutput({ writeErr() {} });
  let name = '';
  for (const command of commands) {
    const parser = declare(program, command, '');
    parser.action(async () => {
      name = command.name;
      // Their values are in files or on standard input.
      if (command.files || command.stdin || command.jsonOrFile || command.secrets) return;
      parseInput(z.strictObject(command.fields), await givenValues(command, parser));
    });
  }
  await program.parseAsync(args, { from: 'user' });
  return name;
}

test.each(PAGES)('every command that %s shows is one that the CLI takes', async (page) => {
  const text = fs.readFileSync(path.join(PROJECT_ROOT, page), 'utf8');
  const refused = [];
  for (const [, script] of text.matchAll(/^```sh\n(.*?)^```/gms))
    for (const args of callsIn(script))
      await parsed(args).catch(({ message }) => refused.push(`${args.join(' ')}: ${message}`));
  expect(refused).toEqual([]);
});

test("each command's help has an example of that command, or of one under it", async () => {
  for (const { name, examples } of commands) {
    const shown = await Promise.all(callsIn(examples.join('\n')).map(parsed));
    expect.soft(shown, name).toContainEqual(expect.stringMatching(`^${name}`));
  }
});

test('only a command that leads to others, or that keeps running, goes without --json', () => {
  const leaves = commands.filter(({ name }) => !commands.some((other) => other.name.startsWith(`${name} `)));
  expect(leaves.flatMap(({ name, json }) => (json === false ? name : [])).sort()).toEqual([
    ...['app', 'completions', 'demo', 'hook', 'mcp', 'serve', 'watch attach'],
  ]);
});
