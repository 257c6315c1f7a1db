import fs from 'node:fs';
import path from 'node:path';
import { findSession } from '../agents/sessions.ts';
import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import type { Paths } from '../platform/paths.ts';
import type { Nudge } from './decide-nudge.ts';

// A nudge only makes an idle session take a turn. That turn's own hook delivers the mail.

const OPENING = '[Legion] Nudge';

/** The client drops a message that repeats the one before, so each is numbered. */
function nudgeText(number: number): string {
  return `${OPENING} ${number}: see to your mail, and to any ask that waits for your reply. If nothing needs you, end your turn.`;
}

export function isNudge(prompt: string): boolean {
  return prompt.includes(OPENING);
}

/** The client watches this file for a session, and runs a hook that starts a turn when it changes. */
export function bellOf(paths: Paths, sessionId: string): string {
  return path.join(paths.wakes, `${encodeURIComponent(sessionId)}.bell`);
}

export function hangBell(paths: Paths, sessionId: string): string {
  fs.mkdirSync(paths.wakes, { recursive: true, mode: 0o700 });
  fs.closeSync(fs.openSync(bellOf(paths, sessionId), 'a', 0o600));
  return bellOf(paths, sessionId);
}

/** Records a nudge, and gives the way to send it once that is committed. */
export function claimNudge(core: Core, nudge: Nudge): () => void {
  const number = core.store.write((tx) => {
    const next = 1 + core.store.number('SELECT number FROM nudges WHERE session_id = @session', { ...nudge });
    tx.run('INSERT OR REPLACE INTO nudges VALUES (@session, @next, @mail_seq, @depth, @tries, @now)', {
      ...nudge,
      next,
      now: stamp(core.clock()),
    });
    tx.changed('nudges', nudge.session);
    return next;
  });
  const socket = nudge.tries === 1 && findSession(core, nudge.session)?.socket;
  // A bell that cannot be rung is a nudge without a response, which the next decision sees.
  const ring = () => fs.writeFile(bellOf(core.config.paths, nudge.session), String(number), () => {});
  if (!socket) return ring;
  const line = JSON.stringify({ type: 'user', message: { role: 'user', content: nudgeText(number) } });
  return () => {
    const connection = process.getBuiltinModule('node:net').connect(socket).on('error', ring);
    connection
      .setTimeout(2000, () => connection.destroy())
      .resume()
      .end(`${line}\n`);
  };
}

/** The text of the nudge that a session has yet to respond to. */
export function pendingNudge({ store }: Core, id: string): string | null {
  const number = store.number('SELECT number FROM nudges WHERE session_id = @id AND tries > 0', { id });
  return number ? nudgeText(number) : null;
}

/** Any prompt delivers the mail. A nudge's adds a link to the chain of wakes, and a person's ends the chain. */
export function notePrompt({ store }: Core, id: string, prompt: string): void {
  store.write((tx) => {
    tx.run('UPDATE nudges SET tries = 0 WHERE session_id = @id AND tries > 0', { id });
    // The end of a background task starts a turn too, and is nobody's word.
    if (!isNudge(prompt) && prompt.startsWith('<task-notification>')) return;
    tx.run(
      'UPDATE sessions SET wake_depth = (SELECT depth FROM nudges WHERE session_id = @id AND @isNudge) WHERE id = @id',
      { id, isNudge: Number(isNudge(prompt)) },
    );
  });
}
