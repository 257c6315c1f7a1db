/** About what the model reads at once, in prose. */
const LENGTH = 1000;
const OVERLAP = 150;

/**
 * Cuts a text into overlapping passages, at most `most` of them. Of a text that has more, they are spread
 * evenly, and its start and its end are always among them.
 */
export function passagesOf(text: string, most: number): string[] {
  if (text.length <= LENGTH) return [text];
  const count = Math.min(most, 1 + Math.ceil((text.length - LENGTH) / (LENGTH - OVERLAP)));
  return Array.from({ length: count }, (_, index) => {
    const start = Math.round((index * (text.length - LENGTH)) / Math.max(1, count - 1));
    return text.slice(start, start + LENGTH).toWellFormed();
  });
}

/** Cuts tokens into the fewest windows of equal length that fit. Code and Chinese have more of them to a passage than prose. */
export function windowsOf(tokens: readonly number[], most: number): number[][] {
  const count = Math.max(1, Math.ceil(tokens.length / most));
  const length = Math.ceil(tokens.length / count);
  return Array.from({ length: count }, (_, index) => tokens.slice(index * length, (index + 1) * length));
}
