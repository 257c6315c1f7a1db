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

test.each([[undefined], [[]], [{ ...saved, width: 'wide' }]])('a damaged record is ignored: %j', (record) => {
  expect(restorePlacement(record, [LAPTOP, MONITOR])).toEqual({ width: 1280, height: 820, maximized: false });
});
