import { Readable } from 'node:stream';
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
import { readInstall } from '../../core/platform/install.ts';
import { cut } from '../../core/platform/text.ts';
import { wholeLines } from './lines.ts';
import { Relay } from './relay.ts';
import { TOOLS, textResult } from './tools.ts';

/** Serves one session's tools and its warm hooks on stdio, until the client closes it. */
export async function serveMcp(core: Core): Promise<void> {
  core.config = { ...core.config, staysSmall: true };
  const { env } = core.config;
  // A tool waits out another process's write; a hook gives up sooner and lets the agent go on.
  const hookCore = openCore(core.config, { patienceMs: HOOK_PATIENCE_MS });
  // `/clear` starts a new session in the same process, so the latest hook knows best.
  let sessionId = env.CLAUDE_CODE_SESSION_ID || null;
  const install = readInstall();
  const relay = new Relay(hookCore, install);

  async function answer({ name, arguments: input = {} }: CallToolRequest['params']): Promise<CallToolResult> {
    if (name === HOOK_TOOL) {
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

  const server = new Server({ name: 'legion', version: install.version }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: Object.entries(TOOLS).map(([name, { listing }]) => ({ name, ...listing })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    const named = params.name === HOOK_TOOL && params.arguments?.session_id;
    if (named && typeof named === 'string') sessionId = named;
    // With no relay to be had, the call goes on here, as well as it can.
    return (await relay.successor(sessionId))?.callTool(params) ?? answer(params);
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
  // Loaded now, so that the guards hold while an upgrade has taken the files away.
  await import('../../core/hooks/before-tool.ts').catch(() => {});
  await ended;
  // Requests that came with the last of the input are still being answered.
  await new Promise((resolve) => setImmediate(resolve));
  await relay.close();
  hookCore.store.close();
}
