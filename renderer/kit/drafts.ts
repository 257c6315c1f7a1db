import { create } from 'zustand';

const useDrafts = create<Record<string, string>>(() => ({}));

/** Like `useState('')`, but what was typed under `key` outlives the component, so leaving a view loses nothing. */
export function useDraft(key: string): [string, (text: string) => void] {
  return [useDrafts((drafts) => drafts[key] ?? ''), (text) => useDrafts.setState({ [key]: text })];
}
