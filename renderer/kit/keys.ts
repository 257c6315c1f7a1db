import { useLayoutEffect, useRef } from 'react';
import { flushSync } from 'react-dom';
import { go, useRoute } from '../host/location.ts';
import { hrefOf } from '../host/route.ts';
import { focusList } from './focus.ts';

/** Keys as `KeyboardEvent.key` names them, or `g` and then another: `g b`. */
export type KeyMap = Record<string, () => void>;

export const MOD = /Mac/.test(navigator.platform) ? '⌘' : 'Ctrl';
const SEQUENCE_MS = 1500;
const TYPING_MS = 1000;

const MOVES = /^(Arrow.*|Page.*|Home|End)$/;

const maps: { current: KeyMap }[] = [];
let leaderAt = Number.NEGATIVE_INFINITY;
let typedAt = Number.NEGATIVE_INFINITY;

/** Binds keys while the component is on screen. They rest while a field is typed in or a dialog is open. */
export function useKeys(keys: KeyMap): void {
  const map = useRef(keys);
  // Before the paint, so that a key always acts on what is on the screen.
  useLayoutEffect(() => {
    map.current = keys;
  });
  useLayoutEffect(() => {
    maps.push(map);
    return () => void maps.splice(maps.indexOf(map), 1);
  }, []);
}

/** For a field that goes away while it is typed in: the rest of the sentence must not act as shortcuts. */
export function restKeys(): void {
  typedAt = performance.now();
}

export const hasDialog = () => document.querySelector('dialog[open]') !== null;

function actionOf(name: string): (() => void) | undefined {
  return maps.findLast((map) => Object.hasOwn(map.current, name))?.current[name];
}

/** Does what the key does on the screen as it is now, or in `view`, whose filters then stay if it is open. */
export function pressKey(name: string, view?: string): void {
  if (hasDialog()) return;
  if (view && useRoute.getState().view !== view) flushSync(() => go(hrefOf(view)));
  actionOf(name)?.();
}

export function isSendKey(event: Pick<KeyboardEvent, 'key' | 'metaKey' | 'ctrlKey'>): boolean {
  return event.key === 'Enter' && (event.metaKey || event.ctrlKey);
}

function belongsTo(target: HTMLElement, key: string): boolean {
  // The arrows move through the results from a search box, and keep their own meaning in a pane or a radio group.
  if (target.matches('[type=search]')) return key !== 'ArrowDown' && key !== 'ArrowUp';
  if (key === 'Enter') return !target.matches('body, main, [role=listbox]');
  if (MOVES.test(key) && (target.matches('[type=radio]') || target.closest('[data-scrolls]'))) return true;
  return target.matches('textarea, select, input:not([type=radio])');
}

window.addEventListener('keydown', (event) => {
  const { target, key, timeStamp } = event;
  // AltGr, which some layouts need for `[`, reports itself as Ctrl and Alt together.
  const isChord = event.metaKey || event.ctrlKey !== event.altKey;
  if (event.defaultPrevented || event.isComposing || isChord || hasDialog()) return;
  if (target instanceof HTMLElement && belongsTo(target, key)) {
    if (key === 'Escape') target.blur();
    return;
  }
  if (timeStamp - typedAt < TYPING_MS) return restKeys();
  const name = timeStamp - leaderAt < SEQUENCE_MS ? `g ${key}` : key;
  leaderAt = name === 'g' ? timeStamp : Number.NEGATIVE_INFINITY;
  const action = actionOf(name);
  if (key === 'Escape' && !action) focusList();
  if (!action) return;
  event.preventDefault();
  // A held key walks a list, but must not boost or resolve again and again.
  if (!event.repeat || name === 'j' || name === 'k' || MOVES.test(name)) action();
});
