import fs from 'node:fs';
import path from 'node:path';
import type { Context } from '../../operation/context.ts';
import { createFile } from '../../platform/files.ts';
import { LEGION_FOLDER } from '../files/home.ts';
import { asSaved } from '../files/read.ts';
import { BACKLOG, PANEL, placeToWrite, STRATEGY } from './files.ts';
import type { PanelInput } from './schemas.ts';
import { siteOf } from './site.ts';
import { BACKLOG_STARTER, panelStarter, STRATEGY_STARTER } from './starters.ts';
import { traitsOf } from './traits.ts';

export async function initPanel(context: Context, { repo }: PanelInput) {
  const site = siteOf(context, repo);
  const starters = {
    [PANEL]: panelStarter(await traitsOf(context.config, site.root)),
    [STRATEGY]: STRATEGY_STARTER,
    [BACKLOG]: BACKLOG_STARTER,
  };
  fs.mkdirSync(placeToWrite(site.root, LEGION_FOLDER), { recursive: true });
  const files = Object.entries(starters).map(([file, text]) => ({
    file,
    written: createFile(path.join(site.root, asSaved(site.root, file)), text),
  }));
  return { repo: site.repo, root: site.root, files };
}
