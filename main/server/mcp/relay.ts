import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Config } from '../../core/platform/config.ts';
import { readInstall } from '../../core/platform/install.ts';
import { launcherOf } from '../../core/setup/launcher.ts';

/** Set on a relay, which reports a store that is too new for it instead of starting another relay. */
export const RELAYED = 'LEGION_MCP_RELAYED';

/** Starts whichever Legion the launcher names now, to stand in for this process after an upgrade. */
export async function startRelay({ env, cwd, paths }: Config): Promise<Client> {
  const { runtime, script } = launcherOf(paths);
  const defined = Object.entries(env).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, value] as const],
  );
  const client = new Client({ name: 'legion-relay', version: readInstall().version });
  await client.connect(
    new StdioClientTransport({
      command: runtime,
      args: [script, 'mcp'],
      env: { ...Object.fromEntries(defined), [RELAYED]: '1' },
      cwd: cwd ?? undefined,
    }),
  );
  return client;
}
