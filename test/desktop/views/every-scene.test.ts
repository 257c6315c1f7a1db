import { test } from 'vitest';
import { skipWhen } from '../../support/requires.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { missingWindow } from '../../support/window.ts';
import { loadAxe, lostFocus, misfits, unseenStops, violations } from '../faults.ts';
import { EMPTY, enter, LONG_WINDED, resize, SAMPLE } from '../scenes.ts';
import { fillLongWinded, fillSample } from '../stores.ts';
import { expect, openView } from './room.ts';

skipWhen(missingWindow());

const PATIENCE_MS = 900_000;

test.each([
  ['the sample team', SAMPLE, fillSample],
  ['an empty store', EMPTY, () => ({})],
  ['long names and unbroken text', LONG_WINDED, fillLongWinded],
])(
  'on %s every scene fits 1024 pixels, keeps the focus in sight, and passes axe in light and dark',
  async (_, scenes, fill) => {
    const box = createSandbox();
    const page = await openView(box, '#/', { env: await fill(box) });
    await resize(page, 1024);
    await loadAxe(page);
    const tabbed = new Set();
    const problems = [];
    for (const scene of scenes) {
      await enter(page, scene);
      const found = [
        ...(await misfits(page)),
        ...(await violations(page)),
        // After `text`, the button was in a dialog that has gone.
        ...(await lostFocus(page, !scene.text && scene.button)),
      ];
      const [view] = scene.hash.slice(2).split(/[/?]/);
      if (!tabbed.has(view)) found.push(...(await unseenStops(page)));
      tabbed.add(view);
      problems.push(...found.map((problem) => `${scene.name}: ${problem}`));
    }
    expect(problems.join('\n')).toBe('');
  },
  PATIENCE_MS,
);
