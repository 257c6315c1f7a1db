import { Readable } from 'node:stream';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  type CallToolRequest,
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { actorOfSession } from '../../core/agents/actor.ts';
import { openCore } from '../../core/api/open.ts';
import { MAX_PAYLOAD_BYTES } from '../../core/hooks/event.ts';
import { logFailure } from '../../core/hooks/failures.ts';
import { HOOK_PATIENCE_MS, handleHook } from '../../core/hooks/handle.ts';
import { HOOK_TOOL } from '../../core/hooks/wiring.ts';
import type { Core } from '../../core/operation/context.ts';
import { toFailure } from '../../core/platform/errors.ts';
import { readInstall } from '../../core/platform/install.ts';
import { cut } from '../../core/platform/text.ts';
import { wholeLines } from './lines.ts';
import { RELAYED, startRelay } from './relay.ts';
import { TOOLS, textResult } from './tools.ts';

/** Serves one session's tools and its warm hooks on stdio, until the client closes it. */
export async function serveMcp(core: Core): Promise<void> {
  core.config = { ...core.config, staysSmall: true };
  const { env } = core.config;
  // A tool waits out another process's write; a hook gives up sooner and lets the agent go on.
  const hookCore = openCore(core.config, { patienceMs: HOOK_PATIENCE_MS });
  // `/clear` starts a new session in the same process, so the latest hook knows best.
  let sessionId = env.CLAUDE_CODE_SESSION_ID || null;
  let relay: Promise<Client | null> | undefined;

  async function answer({ name, arguments: input = {} }: CallToolRequest['params']): Promise<CallToolResult> {
    if (name === HOOK_TOOL) {
      if (typeof input.session_id === 'string' && input.session_id) sessionId = input.session_id;
      const { answer } = await handleHook(hookCore, () => input);
      return textResult(JSON.stringify(answer ?? {}));
    }
    const tool = Object.entries(TOOLS).find(([known]) => known === name)?.[1];
    if (!tool)
      return textResult(
        `There is no tool called "${cut(name, 60)}". Legion has ${Object.keys(TOOLS).join(', ')}.`,
        true,
      );
    return tool.call(core, actorOfSession(core, sessionId), input);
  }

  const server = new Server(
    { name: 'legion', version: readInstall().version },
    { capabilities: { tools: {} } },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: Object.entries(TOOLS).map(([name, { listing }]) => ({ name, ...listing })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    // With no relay to be had, the call goes on here and fails with the store's own message.
    if (!relay && !env[RELAYED] && isOutdated(hookCore)) relay = startRelay(core.config).catch(() => null);
    return (await relay)?.callTool(params) ?? answer(params);
  });

  const onDropped = () =>
    logFailure(
      core,
      'mcp',
      `A message was over the limit of ${MAX_PAYLOAD_BYTES / 2 ** 20} MiB, and was dropped.`,
    );
  const messages = Readable.from(wholeLines(process.stdin, MAX_PAYLOAD_BYTES, onDropped));
  const ended = new Promise((resolve) => messages.once('end', resolve));
  // A round of tool results, images included, can pass the library's own limit of 10 MiB.
  await server.connect(
    new StdioServerTransport(messages, process.stdout, { maxBufferSize: MAX_PAYLOAD_BYTES }),
  );
  await ended;
  // Requests that came with the last of the input are still being answered.
  await new Promise((resolve) => setImmediate(resolve));
  await (await relay)?.close();
  hookCore.store.close();
}

/** Whether a newer Legion has migrated the store since this process started. */
function isOutdated({ store }: Core): boolean {
  try {
    store.assertCurrent();
    return false;
  } catch (error) {
    return toFailure(error).code === 'StoreTooNew';
  }
}
