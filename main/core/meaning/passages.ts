/** About what the model reads at once, in prose. */
const WHOLE = 1000;
/** A longer text is about several things, and each shows better in a shorter passage. */
const LENGTH = 600;
const OVERLAP = 100;
const ENDING = { least: 30, most: 300 };

/**
 * Cuts a text into overlapping passages, at most `most` of them. Of a text that has more, they are spread
 * evenly. The last is always its closing sentences alone, since a long note so often ends on its finding.
 */
export function passagesOf(text: string, most: number): string[] {
  if (text.length <= WHOLE) return [text];
  const count = Math.min(most - 1, 1 + Math.ceil((text.length - LENGTH) / (LENGTH - OVERLAP)));
  const spread = Array.from({ length: count }, (_, index) => {
    const start = Math.round((index * (text.length - LENGTH)) / Math.max(1, count - 1));
    return text.slice(start, start + LENGTH);
  });
  return [...spread, endingOf(text)].map((passage) => passage.toWellFormed());
}

/** The last paragraph if that is short, or else the last sentence or line. */
function endingOf(text: string): string {
  const tail = text.slice(-ENDING.most);
  const after = (breaks: RegExp) => [...tail.slice(0, -ENDING.least).matchAll(breaks)].at(-1)?.index;
  return tail.slice(after(/(?<=\n\n)/g) ?? after(/(?<=[.!?] |[\n。])/g) ?? 0);
}

/** Cuts tokens into the fewest windows of equal length that fit. Code and Chinese have more of them to a passage than prose. */
export function windowsOf(tokens: readonly number[], most: number): number[][] {
  const count = Math.max(1, Math.ceil(tokens.length / most));
  const length = Math.ceil(tokens.length / count);
  return Array.from({ length: count }, (_, index) => tokens.slice(index * length, (index + 1) * length));
}
