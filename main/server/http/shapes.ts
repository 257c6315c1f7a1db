// Rows as the Rust Legion's HTTP clients know them. The core's own have more fields.
import type { Document } from '../../core/documents/document.ts';
import type { Post } from '../../core/team/post.ts';
import type { Task } from '../../core/team/tasks.ts';

export function feedItem({ id, repo, text, created_at, kind }: Post) {
  return { id, repo, text, created_at, is_signal: kind !== 'musing' };
}

export function taskRow(task: Task) {
  const { id, from_repo, to_repo, text, context, priority, status, note, created_at, updated_at } = task;
  return { id, from_repo, to_repo, text, context, priority, status, note, created_at, updated_at };
}

export function documentRow(document: Document) {
  const { id, doc_type, surface, status, priority, owner, payload, archived_at, created_at, updated_at } =
    document;
  return { id, doc_type, surface, status, priority, owner, payload, archived_at, created_at, updated_at };
}
