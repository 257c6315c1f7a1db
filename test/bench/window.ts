import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openCore } from '../../main/core/api/open.ts';
import { dispatch } from '../../main/core/api/registry.ts';
import { loadConfig } from '../../main/core/platform/config.ts';
import { startDisplay } from '../support/display.ts';
import { launchWindow } from '../support/launch.ts';
import { REPOS } from './large-store.ts';
import { interleave, median, percentile, result } from './measure.ts';

const LAUNCHES = 7;
const OPENINGS = 5;
const WRITES = 40;

/** The wall-clock time at which the page has painted a frame with `text` in it. */
function painted(page, text) {
  return page.evaluate(
    (wanted) =>
      new Promise((resolve, reject) => {
        const observer = new MutationObserver(look);
        function look() {
          if (!document.body?.textContent.includes(wanted)) return;
          observer.disconnect();
          // A task queued from a frame callback runs once that frame is painted.
          requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        }
        observer.observe(document, { childList: true, subtree: true, characterData: true });
        setTimeout(() => reject(new Error(`"${wanted}" never appeared`)), 30_000);
        look();
      }),
    text,
  );
}

/** From going to each view to the pixels of `text`, each time in a window that has never shown it. */
export async function slowestOpenings(env, views, text) {
  const opening = (hash) => async () => {
    const { page, close } = await launchWindow(env, { hash: '#/documents' });
    try {
      await painted(page, 'No documents yet');
      const shown = painted(page, text);
      const began = Date.now();
      await page.evaluate((to) => location.assign(to), hash);
      return (await shown) - began;
    } finally {
      await close();
    }
  };
  const mapValues = (object, change) =>
    Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));
  return mapValues(await interleave(mapValues(views, opening), OPENINGS, 0), (times) => Math.max(...times));
}

function writeEmptyApp(folder) {
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'package.json'), '{ "name": "empty", "main": "main.js" }');
  fs.writeFileSync(path.join(folder, 'index.html'), 'Empty');
  const main = `const { app, BrowserWindow } = require('electron');
    app.whenReady().then(() => new BrowserWindow({ width: 1280, height: 800 }).loadFile('index.html'));`;
  fs.writeFileSync(path.join(folder, 'main.js'), main);
  return folder;
}

/** Launch, until the first view shows its data, and then the time from a write in this process to its pixels. */
export async function windowSpeed({ env, tmp }, N) {
  const core = openCore(loadConfig(env, null));
  const display = await startDisplay();
  const ask = (note) =>
    dispatch(core, { kind: 'operator' }, 'team.signal', {
      repo: REPOS[0],
      to: 'operator',
      verb: 'question',
      note,
    });
  const launch = (text, entry) => async () => {
    const began = Date.now();
    const { page, close } = await launchWindow(env, { display, entry, isTimed: true });
    return (await painted(page, text).finally(close)) - began;
  };
  try {
    await ask('Is the window usable?');
    const launches = await interleave(
      {
        empty: launch('Empty', writeEmptyApp(path.join(tmp, 'empty-app'))),
        legion: launch('Criteria to decide'),
      },
      LAUNCHES,
    );

    const { page, close } = await launchWindow(env, { display, hash: '#/bullpen' });
    await painted(page, 'Is the window usable?');
    const update = async (round) => {
      const text = `Live update ${round}.`;
      const shown = painted(page, text);
      await sleep(200);
      const began = Date.now();
      await dispatch(core, { kind: 'operator' }, 'team.post', { repo: REPOS[1], text });
      return (await shown) - began;
    };
    const { updates } = await interleave({ updates: update }, WRITES).finally(close);
    return [
      result('Write in another process to pixels, p95', percentile(updates, 0.95), { base: N, budget: 5 }),
      result('Launch to a usable window', median(launches.legion), {
        base: median(launches.empty),
        budget: 2,
        unit: 'x an empty window',
      }),
    ];
  } finally {
    core.store.close();
    await display.stop();
  }
}
