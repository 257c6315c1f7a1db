import type { Command } from '../command.ts';
import { FAMILIES } from '../families.ts';
import { parametersOf } from '../parameters.ts';

const INTRODUCTION = `# CLI reference

This page is generated from the command definitions by \`npm run docs\`. \`legion <command> --help\` says the same.

| Topic | Rule |
|---|---|
| Output | Data goes to stdout, and notices and errors to stderr. An empty result prints nothing. Control characters are shown as pictures, such as ␛ |
| Exit code | 0 on success, 1 when refused or failed, 2 for a mistake in the command line |
| \`--json\` | Every command that has a result prints it as one line of JSON |
| \`-v\`, \`--verbose\` | Says on stderr what ran, as whom and on which store |
| \`--repo\` | Can be left out inside a repo, a subfolder or a worktree of it. \`LEGION_REPO\` overrides the folder |
| Ids | Any prefix of four characters or more works, if only one id starts with it |`;

/** Angle brackets would be read as HTML, except inside backticks. */
function prose(text: string): string {
  return text.replace(/`[^`]*`|</g, (match) => (match === '<' ? '&lt;' : match));
}

function describe(command: Command): string {
  const rows = parametersOf(command)
    .filter(({ isSynonym }) => !isSynonym)
    .map(({ usage, description }) => `| \`${usage.replaceAll('|', '\\|')}\` | ${prose(description)} |`);
  const aliases = command.aliases?.map((alias) => `\`${alias}\``).join(' and ');
  return [
    `### ${command.name}`,
    prose(
      [`${command.summary}.`, command.about, aliases && `Also called ${aliases}.`].filter(Boolean).join(' '),
    ),
    ['```sh', ...command.examples, '```'].join('\n'),
    ...(rows.length > 0 ? [['| Flag | Meaning |', '|---|---|', ...rows].join('\n')] : []),
  ].join('\n\n');
}

export async function referenceMarkdown(): Promise<string> {
  const families = await Promise.all(FAMILIES.map(async ({ title, load }) => ({ title, ...(await load()) })));
  const index = families.map(({ title, commands }) => {
    const links = commands.map(({ name }) => `[${name}](#${name.replaceAll(' ', '-')})`);
    return `- **${title}:** ${links.join(', ')}`;
  });
  const chapters = families.flatMap(({ title, commands }) => [`## ${title}`, ...commands.map(describe)]);
  return `${[INTRODUCTION, index.join('\n'), ...chapters].join('\n\n')}\n`;
}
