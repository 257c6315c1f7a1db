import type { Post } from '../../main/core/team/post.ts';

/** A post's words after its header: a slice of the stored text, never put together from its parts. */
export function noteOf({ text, note_start, domain }: Post): string {
  return domain === 'checkpoint' ? withoutCheckpointMark(text) : text.slice(note_start) || text;
}

/** A checkpoint's words, for a place that says already that it is one. */
export function withoutCheckpointMark(text: string): string {
  return text.replace(/^\[CHECKPOINT\] /, '');
}
