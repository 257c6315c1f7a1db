import { LegionError } from '../main/core/platform/errors.ts';
import { withoutEscapes } from '../main/core/platform/text.ts';
import { watchOperations as operations } from '../main/core/watch/operations.ts';
import type { Call } from './call.ts';
import { print, printNotice } from './output.ts';

const DETACH_KEY = '\x1d';
const RESET = '\x1bc';
/** Leaves the alternate screen, and ends the mouse, focus, paste and keyboard modes that a client switches on. */
const RESTORE = '\x1b[<u\x1b[>4m\x1b[?1049;1000;1002;1003;1004;1006;2004l\x1b[?25h\x1b[0m\r\n';

/** Joins this terminal to a woken agent's. Without a terminal, or for an ended wake, it prints the screen. */
export async function attach(call: Call, given: string): Promise<void> {
  const [latest] = await call.invoke(operations['watch.history'], { agent: given, limit: 1 });
  if (!latest && !/^[\da-f-]{4,}$/i.test(given))
    throw new LegionError(
      'NotFound',
      `${given} has not been woken yet. \`legion watch history\` shows who has.`,
    );
  const id = latest?.id ?? given;
  const read = (after?: number | null) =>
    call.invoke(operations['watch.terminal'], { id, after: after ?? undefined });

  let output = await read();
  const { stdin, stdout } = process;
  if (!output.live || !stdin.isTTY || !stdout.isTTY) {
    if (!output.text) printNotice('That wake has no screen to show.');
    // biome-ignore lint/suspicious/noControlCharactersInRegex: a run of blanks is drawn as a move of the cursor
    const spaced = output.text.replace(/\x1b\[(\d{1,3})C/g, (_, count) => ' '.repeat(Number(count)));
    return print(withoutEscapes(spaced).trimEnd());
  }

  let isAttached = true;
  let typing: Promise<unknown> = Promise.resolve();
  stdin
    .setRawMode(true)
    .setEncoding('utf8')
    .on('data', (keys: string) => {
      // The client asks terminals for a keyboard protocol in which Ctrl-] has other spellings.
      if ([DETACH_KEY, '\x1b[93;5u', '\x1b[27;5;93~'].some((key) => keys.includes(key))) isAttached = false;
      // A key that comes as the wake ends has nowhere to go.
      else typing = typing.then(() => call.invoke(operations['watch.type'], { id, keys })).catch(() => {});
    });
  try {
    for (; isAttached && output.live; output = await read(output.cursor))
      stdout.write(output.whole ? RESET + output.text : output.text);
  } finally {
    stdout.write(RESTORE);
    stdin.setRawMode(false).destroy();
    await typing;
  }
  printNotice(output.live ? 'Detached. The agent goes on.' : 'The wake has ended.');
}
