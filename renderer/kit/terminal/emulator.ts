// Loaded only when a terminal is first shown, because xterm.js is as large as the rest of the page.
import './adopted-style.ts';
import '@xterm/xterm/css/xterm.css';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import { Terminal } from '@xterm/xterm';
import type { TerminalRead } from '../../../main/core/watch/terminal.ts';
import { ignoreRequests, isTyped } from './untrusted.ts';

export interface Emulator {
  /** Settles once the output is drawn. */
  show(read: TerminalRead): Promise<void>;
  focus(): void;
  dispose(): void;
}

interface Options {
  label: string;
  /** Null when it takes no keys. */
  onKeys: ((keys: string) => void) | null;
  onLeave(): void;
}

/** Below the least the text cannot be read, so the terminal scrolls sideways instead. */
const FONT_PX = { least: 9, most: 16, step: 0.25 };
const SCROLLBAR_PX = 8;

/** Draws a terminal in `host`, with the largest type that fits there. */
export function openEmulator(host: HTMLElement, { label, onKeys, onLeave }: Options): Emulator {
  const { fontFamily, color, backgroundColor: background } = getComputedStyle(host);
  const terminal = new Terminal({
    fontFamily,
    theme: { foreground: color, background },
    // The client may be set to a light theme.
    minimumContrastRatio: 4.5,
    scrollback: 2000,
    disableStdin: !onKeys,
    altClickMovesCursor: false,
    allowProposedApi: true,
  });
  // The same widths as the runner's screen has.
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = '11';
  ignoreRequests(terminal.parser);
  terminal.onData((data) => isTyped(data) && onKeys?.(data));
  terminal.attachCustomKeyEventHandler((event) => {
    const { key, shiftKey, ctrlKey, type } = event;
    if (key === 'Escape' && (shiftKey || !onKeys)) {
      event.preventDefault();
      if (type === 'keydown') onLeave();
      return false;
    }
    if (!onKeys) return key.startsWith('Page');
    // Left to the browser, these copy and paste.
    return !(ctrlKey && (key === 'v' || (key === 'c' && terminal.hasSelection())));
  });
  terminal.open(host);
  terminal.textarea?.setAttribute('aria-label', label);

  const listening = new AbortController();
  // Until the terminal is entered, the wheel scrolls the page around it.
  host.addEventListener('wheel', (event) => host.matches(':focus-within') || event.stopPropagation(), {
    capture: true,
    passive: true,
    signal: listening.signal,
  });

  function fit(): void {
    const screen = host.querySelector<HTMLElement>('.xterm-screen');
    if (!screen?.offsetWidth) return;
    const { paddingLeft, paddingTop } = getComputedStyle(host);
    const width = host.offsetWidth - 2 * Number.parseFloat(paddingLeft) - SCROLLBAR_PX;
    // In the page its height follows from the type; only when enlarged is that given.
    const height = host.closest(':modal') ? host.offsetHeight - 2 * Number.parseFloat(paddingTop) : Infinity;
    const room = () => Math.min(width / screen.offsetWidth, height / screen.offsetHeight);
    const { least, most, step } = FONT_PX;
    let size = Math.ceil(((terminal.options.fontSize ?? most) * room()) / step) * step;
    // A cell's size is rounded, so the estimate can be a step or two too large.
    for (size = Math.max(least, Math.min(most, size + step)); size >= least; size -= step) {
      terminal.options.fontSize = size;
      if (room() >= 1) break;
    }
  }
  // In the next frame, because fitting changes the size that is being observed.
  let frame = 0;
  const resizes = new ResizeObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fit);
  });
  resizes.observe(host);

  return {
    show({ text, whole, cols, rows }) {
      if (cols !== terminal.cols || rows !== terminal.rows) {
        terminal.resize(cols, rows);
        fit();
      }
      if (whole) terminal.reset();
      return new Promise((resolve) => (text ? terminal.write(text, resolve) : resolve()));
    },
    focus: () => terminal.focus(),
    dispose() {
      listening.abort();
      resizes.disconnect();
      cancelAnimationFrame(frame);
      terminal.dispose();
    },
  };
}
