import { create } from 'zustand';

export interface Toast {
  id: number;
  text: string;
  tone: 'notice' | 'error';
}

const MOST_SHOWN = 4;
const LEAST_MS = 3500;
const MS_PER_CHARACTER = 40;

export const useToasts = create<{ toasts: Toast[]; count: number }>(() => ({ toasts: [], count: 0 }));

/** A notice stays long enough to be read; an error stays until it is dismissed. */
export function toast(text: string, tone: Toast['tone'] = 'notice'): void {
  const { toasts, count: id } = useToasts.getState();
  const others = toasts.filter((shown) => shown.text !== text);
  useToasts.setState({ toasts: [...others, { id, text, tone }].slice(-MOST_SHOWN), count: id + 1 });
  if (tone === 'notice') setTimeout(() => dismissToast(id), LEAST_MS + text.length * MS_PER_CHARACTER);
}

export function dismissToast(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown.id !== id) }));
}
