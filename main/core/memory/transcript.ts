import { isObject, type JsonObject, recordsFromEnd } from '../platform/jsonl.ts';

/** Transcripts reach gigabytes, and the last message is near the end. */
const TRANSCRIPT_TAIL_BYTES = 16 * 1024 * 1024;

interface Line {
  messageId: unknown;
  text: string;
}

/** The assistant's last message with text in it, from a Claude Code transcript or plain `{role, content}` lines. */
export function lastAssistantMessage(file: string): string | null {
  let last: Line | undefined;
  for (const record of recordsFromEnd(file, TRANSCRIPT_TAIL_BYTES)) {
    const line = assistantLine(record);
    if (!line) continue;
    // The client writes a line for each block of a message.
    if (last && (last.messageId === undefined || last.messageId !== line.messageId)) break;
    if (line.text) last = { ...line, text: last ? `${line.text}\n\n${last.text}` : line.text };
  }
  return last?.text ?? null;
}

function assistantLine(record: JsonObject): Line | null {
  if ((record.type !== 'assistant' && record.role !== 'assistant') || record.isApiErrorMessage) return null;
  const { id, content } = isObject(record.message) ? record.message : record;
  const blocks: unknown[] = Array.isArray(content) ? content : [{ type: 'text', text: content }];
  const texts = blocks.flatMap((block) =>
    isObject(block) && block.type === 'text' && typeof block.text === 'string' ? [block.text] : [],
  );
  return { messageId: id, text: texts.join('\n\n').trim() };
}
