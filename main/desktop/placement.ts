import type { Rectangle } from 'electron';
import { readTextIfExists, writeAtomically } from '../core/platform/files.ts';
import { isObject, parseLine } from '../core/platform/jsonl.ts';

export interface Placement extends Partial<Rectangle> {
  maximized: boolean;
}

const FIRST: Placement = { width: 1280, height: 820, maximized: false };
/** How much of the title bar has to be on a screen for the window to be dragged back. */
const GRIP = 48;

/** Where the window was last. It is centred when that place is on no screen any more. */
export function restorePlacement(saved: unknown, screens: readonly Rectangle[]): Placement {
  if (!isObject(saved)) return FIRST;
  const { x, y, width, height } = saved;
  if (!isWhole(x) || !isWhole(y) || !isWhole(width) || !isWhole(height)) return FIRST;
  const maximized = saved.maximized === true;
  const isReachable = screens.some(
    (screen) =>
      x + width >= screen.x + GRIP &&
      x <= screen.x + screen.width - GRIP &&
      y >= screen.y - GRIP &&
      y <= screen.y + screen.height - GRIP,
  );
  return isReachable ? { x, y, width, height, maximized } : { ...FIRST, maximized };
}

function isWhole(value: unknown): value is number {
  return Number.isSafeInteger(value);
}

// A window in the wrong place is better than none, so neither of these throws.

export function readPlacement(file: string, screens: readonly Rectangle[]): Placement {
  try {
    return restorePlacement(parseLine(readTextIfExists(file) ?? ''), screens);
  } catch {
    return FIRST;
  }
}

export function savePlacement(file: string, placement: Placement): void {
  try {
    writeAtomically(file, JSON.stringify(placement));
  } catch (error) {
    console.error(error);
  }
}
