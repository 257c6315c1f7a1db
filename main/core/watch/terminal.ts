import type { Core } from '../operation/context.ts';
import { LegionError, messageOf } from '../platform/errors.ts';
import { readTextIfExists } from '../platform/files.ts';
import { askSocket } from '../platform/socket.ts';
import { wholeId } from '../store/by-prefix.ts';
import { type Attempt, attemptFiles, findAttempt } from './attempts.ts';
import { ATTEMPTS } from './presence.ts';
import type { TerminalInput, TypeInput } from './schemas.ts';

// A woken agent's terminal belongs to its runner, which answers one line of JSON on each connection.

export const TERMINAL_SIZE = { cols: 120, rows: 40 } as const;

type ConsoleRequest = { read: number | null } | { type: string };

export interface Output {
  /** Terminal data, escape sequences and all. */
  text: string;
  /** Whether `text` draws the whole screen, and so goes to a terminal that has been reset. */
  whole: boolean;
  /** The `after` of the next read. Null when that has to start afresh. */
  cursor: number | null;
}

export type TerminalRead = Output & { live: boolean; cols: number; rows: number };

const PATIENCE_MS = 5000;
const BETWEEN_MS = 200;

const ask = (socket: string, request: ConsoleRequest) => askSocket(socket, request, PATIENCE_MS);

function requireAttempt(core: Core, given: string): Attempt {
  return findAttempt(core, wholeId(core.store, ATTEMPTS, given)) as Attempt;
}

/** What a terminal has shown since `after`. It waits up to a second for something. An ended wake gives its last screen. */
export async function readTerminal(core: Core, { id, after }: TerminalInput): Promise<TerminalRead> {
  const attempt = requireAttempt(core, id);
  if (attempt.ended_at) {
    const text = readTextIfExists(attemptFiles(core.config.paths, attempt.id).screen) ?? '';
    return { ...TERMINAL_SIZE, live: false, text, whole: true, cursor: null };
  }
  const output = attempt.console && (await ask(attempt.console, { read: after ?? null }).catch(() => null));
  if (output) return { ...TERMINAL_SIZE, live: true, ...(output as Output) };
  // Its runner is just starting or just ending, and the next read finds out which.
  await new Promise((resolve) => setTimeout(resolve, BETWEEN_MS));
  return { ...TERMINAL_SIZE, live: true, text: '', whole: false, cursor: after ?? null };
}

export async function typeInTerminal(core: Core, { id, keys }: TypeInput): Promise<null> {
  const { agent, mode, console: socket } = requireAttempt(core, id);
  if (mode === 'print') throw new LegionError('Refused', `${agent} runs in print mode, which takes no keys.`);
  if (!socket)
    throw new LegionError(
      'Refused',
      `That wake of ${agent} is not running. \`legion watch status\` shows those that are.`,
    );
  await ask(socket, { type: keys }).catch((error: unknown) => {
    throw new LegionError('Refused', `The terminal of ${agent} could not be reached (${messageOf(error)}).`);
  });
  return null;
}
