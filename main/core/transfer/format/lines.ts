import { isUtf8 } from 'node:buffer';
import { LegionError } from '../../platform/errors.ts';

/** Room for a text of 1 MiB in which every character is escaped. */
const MAX_LINE_BYTES = 16 * 2 ** 20;

export type Line = { number: number } & ({ text: string } | { problem: string });

const NEWLINE = 0x0a;

/** Files that are no JSON Lines at all, by their first bytes. */
const OTHER_FILES: readonly [start: RegExp, what: string][] = [
  [/^(fffe|feff|7b00)/, 'is UTF-16 text. Save or convert it as UTF-8'],
  [/^1f8b/, 'is compressed. Unpack it, or pipe it in: `gunzip -c FILE | legion import -`'],
  [
    new RegExp(`^${Buffer.from('SQLite format').toString('hex')}`),
    'is a database. For a backup run `legion doctor --restore FILE`, and for a legion.db `legion import --from-legion`',
  ],
];

/** A stream's lines that are not blank, a chunk's worth at a time. It never holds more than one line's limit. */
export async function* linesOf(stream: AsyncIterable<Buffer>): AsyncGenerator<Line[]> {
  let parts: Buffer[] = [];
  let size = 0;
  let number = 0;
  function add(part: Buffer): void {
    size += part.length;
    if (size <= MAX_LINE_BYTES) parts.push(part);
  }
  function finish(): Line[] {
    const [bytes, isTooLong] = [Buffer.concat(parts), size > MAX_LINE_BYTES];
    [parts, size] = [[], 0];
    if (++number === 1) refuseOtherFile(bytes);
    if (isTooLong) return [{ number, problem: `It is over the limit of ${MAX_LINE_BYTES / 2 ** 20} MiB.` }];
    if (!isUtf8(bytes)) return [{ number, problem: 'It is not UTF-8 text.' }];
    // Trimming takes a carriage return too, and the byte order mark of each of several files that were joined.
    const text = bytes.toString().trim();
    return text ? [{ number, text }] : [];
  }

  for await (const chunk of stream) {
    const lines: Line[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      lines.push(...finish());
      start = end + 1;
    }
    add(chunk.subarray(start));
    yield lines;
  }
  yield finish();
}

function refuseOtherFile(firstLine: Buffer): void {
  const start = firstLine.subarray(0, 16).toString('hex');
  const [, what] = OTHER_FILES.find(([pattern]) => pattern.test(start)) ?? [];
  if (what) throw new LegionError('InvalidInput', `The input ${what}. Nothing was imported.`);
}
