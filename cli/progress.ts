import { printNotice, visible } from './output.ts';

/** Shows how long work is going, on stderr: in place on a terminal, and otherwise a line every few seconds. */
export function progressPrinter(): (text: string, isLast: boolean) => void {
  let shownAt = -Infinity;
  return (text, isLast) => {
    const { isTTY } = process.stderr;
    if (!isLast && performance.now() - shownAt < (isTTY ? 100 : 5000)) return;
    shownAt = performance.now();
    if (isTTY) process.stderr.write(`\r\x1b[K[Legion] ${visible(text)}${isLast ? '\n' : ''}`);
    else printNotice(text);
  };
}
