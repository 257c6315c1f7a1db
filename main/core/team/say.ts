import { WATCH } from '../agents/names.ts';
import { draftOf } from '../memory/draft.ts';
import type { Context, Core } from '../operation/context.ts';
import { publish } from './publish.ts';
import { NO_REPLY } from './reply.ts';

/** Posts with nobody at the keyboard: as Legion itself, or for `repo`. It passes for no reply to an ask. */
export function say(core: Core, text: string, repo = WATCH, id?: string): string {
  const context: Context = { ...core, actor: { kind: 'agent', name: WATCH, sessionId: null }, notice() {} };
  return publish(context, draftOf(context, { text }), { repo, id, reply: NO_REPLY });
}
