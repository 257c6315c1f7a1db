import type { Rectangle, Size } from 'electron';
import { readTextIfExists, writeAtomically } from '../core/platform/files.ts';
import { isObject, parseLine } from '../core/platform/jsonl.ts';

export interface Placement extends Partial<Rectangle> {
  maximized: boolean;
}

const FIRST: Size = { width: 1280, height: 820 };
/** How much of the title bar has to be on a screen for the window to be dragged back. */
const GRIP = 48;

/**
 * Where the window was last, at no more than its screen's size. When that place is on no screen any more it
 * is centred on the first, which is the main one.
 */
export function restorePlacement(saved: unknown, screens: readonly Rectangle[]): Placement {
  const { x, y, width, height, maximized } = isObject(saved) ? saved : {};
  const isValid = isWhole(x) && isWhole(y) && isWhole(width) && isWhole(height) && width > 0 && height > 0;
  const centred = { ...shrunk(FIRST, screens[0]), maximized: isValid && maximized === true };
  if (!isValid) return centred;
  const reachable = screens.filter(
    (screen) =>
      x + width >= screen.x + GRIP &&
      x <= screen.x + screen.width - GRIP &&
      y >= screen.y - GRIP &&
      y <= screen.y + screen.height - GRIP,
  );
  const [screen, another] = reachable;
  if (!screen) return centred;
  // A window may well lie across two screens.
  const fits = another || (width <= screen.width && height <= screen.height);
  const bounds = fits
    ? { x, y, width, height }
    : { x: screen.x, y: screen.y, ...shrunk({ width, height }, screen) };
  return { ...bounds, maximized: centred.maximized };
}

function shrunk({ width, height }: Size, most: Size = { width, height }): Size {
  return { width: Math.min(width, most.width), height: Math.min(height, most.height) };
}

function isWhole(value: unknown): value is number {
  return Number.isSafeInteger(value);
}

// A window in the wrong place is better than none, so neither of these throws.

export function readPlacement(file: string, screens: readonly Rectangle[]): Placement {
  try {
    return restorePlacement(parseLine(readTextIfExists(file) ?? ''), screens);
  } catch {
    return restorePlacement(null, screens);
  }
}

export function savePlacement(file: string, placement: Placement): void {
  try {
    writeAtomically(file, JSON.stringify(placement));
  } catch (error) {
    console.error(error);
  }
}
