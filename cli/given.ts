import fs from 'node:fs';
import { Option, type Command as Parser } from 'commander';
import { LegionError, messageOf } from '../main/core/platform/errors.ts';
import { readText } from '../main/core/platform/streams.ts';
import { MAX_TEXT_BYTES } from '../main/core/platform/text.ts';
import type { Command } from './command.ts';
import { parametersOf } from './parameters.ts';

/** The slack is for a byte order mark and a last newline, which are not part of the text. */
const MAX_BYTES = MAX_TEXT_BYTES + 16;

/** To commander, `--no-ignore` would turn off an `--ignore`. Here it is a flag like any other. */
export function optionOf(usage: string, description?: string): Option {
  return Object.assign(new Option(usage, description), { negate: false });
}

/** What was typed, piped or named as a file, by field. The schema does the checking, so that every road says the same. */
export async function givenValues(command: Command, parser: Parser): Promise<Record<string, unknown>> {
  const options = parser.optsWithGlobals<Record<string, unknown>>();
  const given: Record<string, unknown> = {};
  for (const { name, usage, type, positional, field, isFile } of parametersOf(command)) {
    const at = command.positional?.indexOf(name) ?? 0;
    const values = positional
      ? [type === 'array' ? parser.args.slice(at) : parser.args[at]]
      : [options[optionOf(usage).attributeName()], command.bare === name ? parser.args[0] : undefined];
    for (const value of values.filter((one) => one !== undefined)) {
      if (field in given) throw new LegionError('Usage', `--${field} is given in two ways. Keep one.`);
      const namesFile = command.jsonOrFile?.includes(field) && !/^\s*[[{]/.test(String(value));
      given[field] =
        isFile || namesFile
          ? await readFile(String(value), field)
          : type === 'number'
            ? numberOf(value)
            : value;
    }
  }
  const [secret, another] = command.secrets?.filter((field) => given[field] === '-') ?? [];
  if (another)
    throw new LegionError(
      'Usage',
      `--${secret} and --${another} cannot both come from standard input. Run it once for each.`,
    );
  if (secret) given[secret] = (await readFile('-', secret)).trim();
  const { stdin } = command;
  const isSpared = 'transcript' in given || (command.mayLackStdin && process.stdin.isTTY);
  if (stdin && !(stdin in given) && !isSpared) given[stdin] = await readFile('-', stdin);
  return given;
}

/** Decimal only, since `Number` would take `0x1` too. An issue is often written `#42`. */
function numberOf(value: unknown): unknown {
  const digits = String(value)
    .trim()
    .replace(/^#(?=\d+$)/, '');
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(digits) ? Number(digits) : Number.NaN;
}

async function readFile(file: string, field: string): Promise<string> {
  if (file === '-') {
    if (!process.stdin.isTTY) return readText(process.stdin, MAX_BYTES);
    throw new LegionError('InvalidInput', `There is no ${field}. Give it with --${field}, or pipe it in.`);
  }
  return readText(fs.createReadStream(file), MAX_BYTES).catch((error: unknown) => {
    throw new LegionError('InvalidInput', `Could not read ${file}. ${messageOf(error)}`);
  });
}
