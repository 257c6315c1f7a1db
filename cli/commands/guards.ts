import type { RepoPolicy } from '../../main/core/agents/repo-policy.ts';
import { guardOperations as operations } from '../../main/core/hooks/operations.ts';
import { group, verb } from '../command.ts';
import { renderTrial } from './guards-text.ts';

function renderPolicy(repo: string, { guards, commit_messages, checks }: RepoPolicy): string {
  const lines = Object.entries(checks).map(([name, command]) => `\n  ${name} = ${command}`);
  return `repo: ${repo}\nguards: ${guards}\ncommit messages: ${commit_messages}\nchecks:${lines.join('') || ' none'}`;
}

export const commands = [
  group({
    name: 'guards',
    summary: "See and set what keeps a repo's agents on the audited road",
    examples: ['legion guards list', 'legion guards test "git push --force"'],
    leadsTo: ['list', 'test', 'set'],
  }),
  verb({
    name: 'guards list',
    summary: "Show a repo's policy, and each guard with its off switch",
    examples: ['legion guards list', 'legion guards list --repo api --json'],
    operation: operations['guards.show'],
    text: ({ repo, policy, guards }) =>
      [
        renderPolicy(repo, policy),
        '',
        ...guards.map(
          ({ name, summary, off_switches, off }) =>
            `${name}\t${summary}\t${off_switches.join(', ') || '-'}${off ? ' (off here)' : ''}`,
        ),
      ].join('\n'),
  }),
  verb({
    name: 'guards test',
    summary: "Show what an agent's command line would get, without running it",
    about:
      'The first line is pass, rewrite, ask or deny. Then come the line that would run, each bypass that would be logged, and what the agent would be told. Nothing is audited.',
    examples: [
      'legion guards test "git add . && git commit -m \'fix(auth): reject old tokens\'"',
      'legion guards test --repo api "gh pr merge 12"',
    ],
    operation: operations['guards.test'],
    bare: 'command',
    stdin: 'command',
    text: renderTrial,
  }),
  verb({
    name: 'guards set',
    summary: "Set a repo's guards, commit-message rule and checks",
    about: 'Only the operator may. It edits watch.toml, holds at once and is audited.',
    examples: [
      'legion guards set --repo api --mode warn --commit-messages relaxed',
      'legion guards set --check "test=npm test"',
      'legion guards set --remove-check test',
    ],
    operation: operations['guards.set'],
    text: ({ repo, ...policy }) => renderPolicy(repo, policy),
  }),
];
