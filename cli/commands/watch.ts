import { agentOperations as operations } from '../../main/core/agents/operations.ts';
import { group, verb } from '../command.ts';

export const commands = [
  group({
    name: 'watch',
    summary: 'Keep the list of repos, in watch.toml',
    about:
      'Any repo works without being listed. Listing one fixes its name, lets one agent own several, and shows it in the control room before its first session.',
    examples: ['legion watch add ~/code', 'legion watch list'],
    leadsTo: ['add', 'remove', 'list'],
  }),
  verb({
    name: 'watch add',
    summary: 'Add a repo, or every repo under a folder',
    about: 'It looks four folders deep. Comments and other keys in watch.toml are kept.',
    examples: ['legion watch add ~/code', 'legion watch add . --name api --agent backend'],
    operation: operations['watch.add'],
    positional: ['path'],
    text: (repos) =>
      repos
        .map(({ name, workdir, added }) =>
          added ? `added: ${name} -> ${workdir}` : `already present: ${name}`,
        )
        .join('\n'),
  }),
  verb({
    name: 'watch remove',
    summary: 'Take a repo off the list; its memory stays',
    examples: ['legion watch remove api'],
    operation: operations['watch.remove'],
    positional: ['name'],
    text: ({ name, removed }) => `${removed ? 'removed' : 'not found'}: ${name}`,
  }),
  verb({
    name: 'watch list',
    summary: 'List the repos',
    examples: ['legion watch list'],
    operation: operations['watch.list'],
    text: (repos) =>
      repos
        .map(({ name, workdir, agent }) => `${name}\t${workdir}${agent ? ` (agent: ${agent})` : ''}`)
        .join('\n') || 'no repos in watch.toml',
  }),
];
