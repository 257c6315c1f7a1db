import { codeOf, toFailure } from '../main/core/platform/errors.ts';

// Everything that the CLI writes passes through here, so that no stored text can drive a terminal.

const CONTROL = /[^\P{Cc}\n\t]/gu;
const CONTROL_PICTURES = 0x2400;

/** Shows each control character as its picture: an escape becomes ␛. A CRLF is only a line's end, and stays. */
export function visible(text: string): string {
  return text.replace(CONTROL, (one, at: number) => {
    if (one === '\r' && text[at + 1] === '\n') return one;
    return one < ' ' ? String.fromCharCode(CONTROL_PICTURES + one.charCodeAt(0)) : '\uFFFD';
  });
}

function write(stream: NodeJS.WriteStream, text: string, end = '\n'): void {
  if (stream.listenerCount('error') === 0) {
    stream.on('error', (error) => {
      // A reader such as `head` has had enough, which is no failure. And a daemon outlives a log that is full.
      if (codeOf(error) === 'EPIPE' || stream === process.stderr) return;
      printError(`The output is incomplete. ${toFailure(error).message}`);
      process.exit(1);
    });
  }
  stream.write(text + end);
}

/** An empty result prints nothing, not even a newline. */
export function print(text: string): void {
  if (text) write(process.stdout, visible(text));
}

/** Only for what a program of the user's own printed for this terminal, colours included. */
export function printUnaltered(text: string): void {
  if (text) write(process.stdout, text);
}

/** Help comes in pieces that have their own line ends. */
export function printHelp(text: string): void {
  write(process.stdout, text, '');
}

/** JSON leaves DEL and the C1 controls as they are, so those are escaped here. */
export function printJson(value: unknown, omit: readonly string[] = []): void {
  const json = JSON.stringify(value ?? null, (key, inner) =>
    omit.includes(key) && typeof inner === 'number' ? undefined : inner,
  );
  write(
    process.stdout,
    json.replace(CONTROL, (one) => `\\u00${one.charCodeAt(0).toString(16)}`),
  );
}

/** What a program said on its own stderr. */
export function printAside(text: string): void {
  if (text) write(process.stderr, visible(text));
}

export function printNotice(text: string): void {
  write(process.stderr, visible(`[Legion] ${text}`));
}

export function printError(text: string): void {
  write(process.stderr, visible(`error: ${text}`));
}
