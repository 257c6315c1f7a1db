// Photographs the control room. After a build, with `npm run -s sandbox -- node` before it:
//   test/desktop/screenshots.ts                    the pictures in docs/images
//   test/desktop/screenshots.ts <folder> [names]   every scene or the named ones, in each look
// `--on sample,empty,long` chooses the stores, `--data <dir>` takes that data directory instead (it is
// written to), and `--looks 1024-dark,1920-light` chooses widths and themes.

import path from 'node:path';
import { parseArgs } from 'node:util';
import { startDisplay } from '../support/display.ts';
import { createEnvironment, PROJECT_ROOT } from '../support/environment.ts';
import { launchWindow } from '../support/launch.ts';
import { missingModel, WITH_MODEL } from '../support/model.ts';
import { DOCS, EMPTY, enter, LONG_WINDED, resize, SAMPLE, settle, VIEWS } from './scenes.ts';
import { fillLongWinded, fillSample } from './stores.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    on: { type: 'string', default: 'sample,empty,long' },
    data: { type: 'string' },
    looks: { type: 'string', default: '1024-light,1024-dark,1920-light,1920-dark' },
  },
});
const STORES = {
  sample: { scenes: SAMPLE, fill: fillSample },
  empty: { scenes: EMPTY, fill: () => ({}) },
  long: { scenes: LONG_WINDED, fill: fillLongWinded },
  data: { scenes: VIEWS, fill: () => ({ LEGION_DATA_DIR: path.resolve(values.data), LEGION_DEMO: '1' }) },
};

async function photograph({ scenes, fill }, looks, fileOf) {
  if (scenes.length === 0) return;
  const box = createEnvironment();
  const env = { ...box.env, ...(!missingModel() && WITH_MODEL), ...(await fill(box)) };
  const display = await startDisplay({ width: 2000, height: 1300 });
  const { page, close } = await launchWindow(env, { display });
  page.on('pageerror', console.error);
  try {
    for (const scene of scenes) {
      // What a scene scrolls to depends on the size that it opens in.
      await resize(page, Number.parseInt(looks[0], 10));
      await enter(page, scene);
      for (const look of looks) {
        const [width, colorScheme] = look.split('-');
        await page.emulateMedia({ colorScheme });
        await resize(page, Number(width));
        // The display's pointer rests mid-window, where it would open a chart's tooltip.
        await page.mouse.move(0, 0);
        await settle(page);
        await page.screenshot({ path: fileOf(scene.name, look) });
      }
    }
  } finally {
    await close();
    await display.stop();
    box.remove();
  }
}

const [folder, ...names] = positionals;
if (!folder) {
  const fileOf = (name) => path.join(PROJECT_ROOT, 'docs/images', `${name}.png`);
  await photograph({ scenes: DOCS, fill: fillSample }, ['1280-light'], fileOf);
} else {
  for (const store of values.data ? ['data'] : values.on.split(',')) {
    const scenes = STORES[store].scenes.filter(({ name }) => names.length === 0 || names.includes(name));
    const fileOf = (name, look) => path.join(folder, `${store}-${name}-${look}.png`);
    await photograph({ ...STORES[store], scenes }, values.looks.split(','), fileOf);
  }
}
