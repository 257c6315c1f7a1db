import fs from 'node:fs';
import * as z from 'zod/mini';
import { described } from '../../main/core/operation/fields.ts';
import { resourcePath } from '../../main/core/platform/install.ts';
import { setupOperations as operations } from '../../main/core/setup/operations.ts';
import { command, verb } from '../command.ts';
import { print } from '../output.ts';

export const commands = [
  verb({
    name: 'install-cli',
    summary: 'Put `legion` on your PATH, from the desktop app or a checkout',
    about:
      'It writes a small script that goes on working when Legion is moved or upgraded, and replaces no other program. An install by npm needs none. Operator only.',
    examples: ['legion install-cli', 'legion install-cli --folder ~/bin', 'legion install-cli --remove'],
    operation: operations['setup.installCli'],
    text: ({ file, installed, advice }) =>
      installed ? [`Installed ${file}`, advice].filter(Boolean).join('\n') : `There is no ${file} now.`,
  }),
  command({
    name: 'completions',
    summary: 'Print the script that completes commands, flags and repos in a shell',
    about:
      'Add `eval "$(legion completions bash)"` to ~/.bashrc, or the same for zsh after compinit. For fish, save it as ~/.config/fish/completions/legion.fish; for PowerShell, pipe it to `Out-String | Invoke-Expression` in your profile. It asks `legion` at each Tab, so it stays right after an upgrade.',
    examples: ['legion completions bash', 'legion completions zsh', 'legion completions fish'],
    fields: {
      shell: described(z.enum(['bash', 'zsh', 'fish', 'powershell']), 'bash, zsh, fish or powershell'),
    },
    positional: ['shell'],
    json: false,
    async run(_call, { shell }) {
      const script = resourcePath('completions', `legion.${shell === 'powershell' ? 'ps1' : shell}`);
      print(fs.readFileSync(script, 'utf8').trimEnd());
    },
  }),
];
