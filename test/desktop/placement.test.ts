import { expect, test } from 'vitest';
import { restorePlacement } from '../../main/desktop/placement.ts';

const LAPTOP = { x: 0, y: 0, width: 1440, height: 900 };
const MONITOR = { x: -2560, y: 0, width: 2560, height: 1440 };
const saved = { x: -2000, y: 100, width: 1800, height: 1200, maximized: true };

test('a window returns to the screen that it was on', () => {
  expect(restorePlacement(saved, [LAPTOP, MONITOR])).toEqual(saved);
});

test('a window whose screen has been unplugged is centred at the usual size', () => {
  expect(restorePlacement(saved, [LAPTOP])).toEqual({ width: 1280, height: 820, maximized: true });
});

test('on a screen that has become smaller, and on a small one at first, the window fits', () => {
  const small = { x: 0, y: 24, width: 1366, height: 744 };
  expect(restorePlacement({ ...saved, x: 300 }, [small])).toEqual({ ...small, maximized: true });
  expect(restorePlacement(undefined, [small])).toEqual({ width: 1280, height: 744, maximized: false });
});

test('a window across two screens stays across them', () => {
  const across = { x: -2000, y: 0, width: 3000, height: 880, maximized: false };
  expect(restorePlacement(across, [LAPTOP, MONITOR])).toEqual(across);
});

test.each([[undefined], [[]], [{ ...saved, width: 'wide' }], [{ ...saved, height: -1 }]])(
  'a damaged record is ignored: %j',
  (record) => {
    expect(restorePlacement(record, [LAPTOP, MONITOR])).toEqual({
      width: 1280,
      height: 820,
      maximized: false,
    });
  },
);
