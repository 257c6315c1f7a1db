import { createClone } from '../support/git.ts';
import { startGitHub } from '../support/github/start.ts';
import { createSandbox } from '../support/sandbox.ts';
import { openTerminal } from './terminal.ts';

export const CRITERION = 'A query finds its notes';

/** A terminal in a clone of `myproject`, whose issues and pull requests are on the fake GitHub. */
export async function openProject() {
  const box = createSandbox();
  const github = await startGitHub(box, { name: 'myproject' });
  const clone = createClone(box, 'myproject');
  await github.configure({ remote: clone.remote });
  const terminal = openTerminal({ box, cwd: clone.folder });
  /** Has the next issue or pull request get this number. */
  const numberNext = (number) => github.configure({ lastNumber: number - 1 });
  return {
    ...terminal,
    ...clone,
    github,
    numberNext,
    async addIssue(number, fields) {
      await numberNext(number);
      await github.addIssue(fields);
    },
    /** The newest row of the audit log with this action. */
    audited(action) {
      const [row] = terminal.json(`legion audit --action ${action} --json`);
      return { ...row, details: JSON.parse(row.details) };
    },
  };
}
