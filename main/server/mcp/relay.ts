import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Core } from '../../core/operation/context.ts';
import { toFailure } from '../../core/platform/errors.ts';
import { buildIn, type Install } from '../../core/platform/install.ts';
import { isLauncherIntact, launcherOf, recordedInstall } from '../../core/setup/launcher.ts';
import { followMoves } from '../../core/setup/moves.ts';

/** Set on a relay, which reports a store that is too new for it instead of starting another relay. */
const RELAYED = 'LEGION_MCP_RELAYED';

/** A session's server outlives upgrades and moves. After one, the Legion that the launcher names stands in for it. */
export class Relay {
  readonly #core: Core;
  readonly #install: Install;
  readonly #mendLauncher: () => void;
  #current: { target: string; client: Promise<Client | null> } | undefined;

  constructor(core: Core, install: Install) {
    this.#core = core;
    this.#install = install;
    this.#mendLauncher = followMoves(core.config.paths, install);
  }

  /** Who answers in this process's place. Null while it is current, or when there is nobody. */
  async successor(sessionId: string | null): Promise<Client | null> {
    if (this.#core.config.env[RELAYED] || !(this.#current || this.#isOutdated())) return null;
    const target = this.#target();
    if (target && target !== this.#current?.target) {
      void this.close();
      // An install that is half unpacked does not start, and is tried again at the next call.
      const forget = () => {
        if (this.#current === started) this.#current = undefined;
        return null;
      };
      const started = { target, client: this.#start(sessionId, forget).catch(forget) };
      this.#current = started;
    }
    return this.#current?.client ?? null;
  }

  async close(): Promise<void> {
    await (await this.#current?.client)?.close();
  }

  /** Whether its files have been replaced or moved, or a newer Legion has migrated the store. */
  #isOutdated(): boolean {
    try {
      if (buildIn(this.#install.root) !== this.#install.build) return true;
      this.#core.store.assertCurrent();
      return false;
    } catch (error) {
      return toFailure(error).code === 'StoreTooNew';
    }
  }

  /** Names the place and build that the launcher starts now. */
  #target(): string | null {
    const { paths } = this.#core.config;
    try {
      this.#mendLauncher();
      const recorded = recordedInstall(paths);
      return recorded && isLauncherIntact(paths, recorded)
        ? `${recorded.root} ${buildIn(recorded.root)}`
        : null;
    } catch {
      return null;
    }
  }

  async #start(sessionId: string | null, onclose: () => void): Promise<Client> {
    const { env, cwd, paths } = this.#core.config;
    const { runtime, script } = launcherOf(paths);
    const defined = Object.entries({ ...env, CLAUDE_CODE_SESSION_ID: sessionId, [RELAYED]: '1' }).flatMap(
      ([name, value]) => (typeof value === 'string' ? [[name, value] as const] : []),
    );
    const client = new Client({ name: 'legion-relay', version: this.#install.version });
    client.onclose = onclose;
    await client.connect(
      new StdioClientTransport({
        command: runtime,
        args: [script, 'mcp'],
        env: Object.fromEntries(defined),
        cwd: cwd ?? undefined,
      }),
    );
    return client;
  }
}
