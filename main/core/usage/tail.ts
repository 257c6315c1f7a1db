import fs from 'node:fs';
import { isObject, type JsonObject, parseLine } from '../platform/jsonl.ts';
import { type Tokens, tokensOf } from './tokens.ts';

/** What the chip needs of a transcript. */
export interface Tail {
  last_assistant: (Tokens & { model: string | null }) | null;
  real_turns: number;
  max_error_bytes: number;
}

/** How far a transcript has been read, so that the next tick reads only what was added. */
export interface Progress {
  /** Its path and inode. */
  file: string;
  offset: number;
  tail: Tail;
}

/** Claude Code cancels a slow status line, so a first look at a huge transcript could never end. */
export const MAX_READ_BYTES = 32 * 1024 * 1024;

const EMPTY: Tail = { last_assistant: null, real_turns: 0, max_error_bytes: 0 };
const NEWLINE = 0x0a;
/** What the client writes in the user's name. */
const NOT_TYPED = /^(<local-command-|<bash-std|<task-notification>|\[Request interrupted by user)/;

/** A transcript that does not exist yet is empty, and one that was replaced or cut short is read anew. */
export function readTail(path: string, earlier: Progress | undefined): Progress {
  const stats = path ? fs.statSync(path, { throwIfNoEntry: false }) : undefined;
  if (!stats?.isFile()) return { file: '', offset: 0, tail: EMPTY };
  const file = `${path}:${stats.ino}`;
  const known = earlier?.file === file && earlier.offset <= stats.size ? earlier : { offset: 0, tail: EMPTY };
  const start = Math.max(known.offset, stats.size - MAX_READ_BYTES);
  const bytes = readRange(path, start, stats.size);

  let { tail } = known;
  let at = 0;
  while (at < bytes.length) {
    const end = bytes.indexOf(NEWLINE, at);
    const record = parseLine(bytes.toString('utf8', at, end < 0 ? bytes.length : end));
    if (isObject(record)) tail = withRecord(tail, record);
    // The client is still writing this line.
    else if (end < 0) break;
    at = end < 0 ? bytes.length : end + 1;
  }
  return { file, offset: start + at, tail };
}

function readRange(path: string, start: number, end: number): Buffer {
  const buffer = Buffer.allocUnsafe(end - start);
  const descriptor = fs.openSync(path, 'r');
  try {
    return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, buffer.length, start));
  } finally {
    fs.closeSync(descriptor);
  }
}

function withRecord(tail: Tail, record: JsonObject): Tail {
  const { type, message } = record;
  if (record.isSidechain || !isObject(message)) return tail;
  if (type === 'assistant') {
    const tokens = tokensOf(message.usage);
    if (!tokens || record.isApiErrorMessage || message.model === '<synthetic>') return tail;
    // Every line of a split reply repeats its whole usage, so the last line stands for the reply.
    const model = typeof message.model === 'string' ? message.model : null;
    return { ...tail, last_assistant: { ...tokens, model } };
  }
  if (type !== 'user' || record.isMeta || record.isCompactSummary) return tail;
  const blocks = Array.isArray(message.content) ? message.content.filter(isObject) : [];
  const results = blocks.filter((block) => block.type === 'tool_result');
  if (results.length === 0)
    return NOT_TYPED.test(textOf(message.content)) ? tail : { ...tail, real_turns: tail.real_turns + 1 };
  const sizes = results.filter((one) => one.is_error).map((one) => Buffer.byteLength(textOf(one.content)));
  return { ...tail, max_error_bytes: Math.max(tail.max_error_bytes, ...sizes) };
}

function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  return content
    .map((block) => (isObject(block) && typeof block.text === 'string' ? block.text : ''))
    .join('');
}
