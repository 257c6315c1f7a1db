const NEWLINE = 0x0a;

/**
 * A stream's whole lines, without those over `maxBytes`. The MCP library copies all that it holds at
 * every chunk, which takes seconds for a large message, and stops for good at one over its limit.
 */
export async function* wholeLines(
  stream: AsyncIterable<Buffer>,
  maxBytes: number,
  onDropped: () => void,
): AsyncGenerator<Buffer> {
  let parts: Buffer[] = [];
  let size = 0;
  for await (let chunk of stream) {
    while (chunk.length > 0) {
      const part = chunk.subarray(0, chunk.indexOf(NEWLINE) + 1 || chunk.length);
      chunk = chunk.subarray(part.length);
      size += part.length;
      if (size <= maxBytes) parts.push(part);
      if (part.at(-1) !== NEWLINE) continue;
      if (size <= maxBytes) yield Buffer.concat(parts);
      else onDropped();
      [parts, size] = [[], 0];
    }
  }
}
