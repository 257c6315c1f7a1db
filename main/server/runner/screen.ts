import { EventEmitter, once } from 'node:events';
import { SerializeAddon } from '@xterm/addon-serialize';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import { Terminal } from '@xterm/headless';
import { maskSecrets } from '../../core/platform/secrets.ts';
import { type Output, TERMINAL_SIZE } from '../../core/watch/terminal.ts';

const SCROLLBACK = 2000;
/** A viewer that is further behind than this gets the whole screen again. */
const RECENT_LENGTH = 256 * 1024;
const READ_WAIT_MS = 1000;

/** What an agent's terminal shows, in memory that does not grow with its output. It answers no query of the agent's. */
export class Screen {
  readonly #terminal = new Terminal({ ...TERMINAL_SIZE, scrollback: SCROLLBACK, allowProposedApi: true });
  readonly #serializer = new SerializeAddon();
  readonly #events = new EventEmitter().setMaxListeners(0);
  #recent = '';
  #total = 0;

  constructor() {
    this.#terminal.loadAddon(this.#serializer);
    // The client draws an emoji two cells wide, which the default tables do not.
    this.#terminal.loadAddon(new Unicode11Addon());
    this.#terminal.unicode.activeVersion = '11';
  }

  /** `done` is called once the text is on the screen. */
  write(text: string, done: () => void): void {
    this.#terminal.write(text, () => {
      this.#total += text.length;
      this.#recent += text;
      if (this.#recent.length > 2 * RECENT_LENGTH) this.#recent = this.#recent.slice(-RECENT_LENGTH);
      this.#events.emit('output');
      done();
    });
  }

  settled(): Promise<void> {
    return new Promise((resolve) => this.#terminal.write('', resolve));
  }

  /** The lines in view, without the blank ones. */
  lines(): string[] {
    return this.#text(this.#terminal.buffer.active.baseY).filter((line) => line.trim() !== '');
  }

  /** All that it holds as plain text, fit to be kept. */
  transcript(): string {
    const text = this.#text(0)
      .join('\n')
      .trimEnd()
      .replace(/\n{3,}/g, '\n\n');
    return maskSecrets(text).text.replaceAll('\n', '\r\n');
  }

  async read(after: number | null): Promise<Output> {
    if (after === this.#total)
      await once(this.#events, 'output', { signal: AbortSignal.timeout(READ_WAIT_MS) }).catch(() => {});
    const cursor = this.#total;
    const from = after === null || after > cursor ? -1 : this.#recent.length - (cursor - after);
    return {
      cursor,
      whole: from < 0,
      text: from < 0 ? this.#serializer.serialize() : this.#recent.slice(from),
    };
  }

  #text(first: number): string[] {
    const buffer = this.#terminal.buffer.active;
    const lines: string[] = [];
    for (let row = first; row < buffer.length; row++) {
      const line = buffer.getLine(row);
      lines.push((line?.isWrapped ? (lines.pop() ?? '') : '') + (line?.translateToString(true) ?? ''));
    }
    return lines;
  }
}
