import { create } from 'zustand';

const useDrafts = create<Record<string, string>>(() => ({}));

/** Like `useState('')`, but what was typed under `key` outlives the component, so leaving a view loses nothing. */
export function useDraft(key: string): [string, (text: string) => void] {
  return [useDrafts((drafts) => drafts[key] ?? ''), (text) => useDrafts.setState({ [key]: text })];
}

/** Hands what was typed under one key to another, unless that has a draft of its own. */
export function moveDraft(from: string, to: string): void {
  useDrafts.setState((drafts) => (drafts[to] ? {} : { [from]: '', [to]: drafts[from] ?? '' }));
}
