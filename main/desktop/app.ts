import fs from 'node:fs';
import path from 'node:path';
import { app, Menu, session } from 'electron';
import { actorOfProcess } from '../core/agents/actor.ts';
import { openCore } from '../core/api/open.ts';
import type { Actor } from '../core/operation/context.ts';
import type { Config } from '../core/platform/config.ts';
import { installRoot } from '../core/platform/install.ts';
import { LAUNCH_REPORT } from '../server/launch-report.ts';
import { commandItem } from './command-item.ts';
import { confineSession } from './confine.ts';
import { CoreThread } from './core-thread.ts';
import { answerRequests } from './ipc.ts';
import { AT_LOGIN } from './login-arguments.ts';
import { isLoginStart, loginItem } from './login-item.ts';
import { applicationMenu, offerEditing } from './menu.ts';
import { notifyOfNeeds } from './notify.ts';
import { handleQuit, quitLabel } from './quit.ts';
import { registerScheme, servePages } from './scheme.ts';
import { showTray } from './tray.ts';
import { ControlRoom } from './window.ts';

/** Starts the app, or shows the one that already runs on this data directory. */
export async function startApp(config: Config): Promise<void> {
  const actor = whoStarted(config);
  const isOperator = actor.kind === 'operator';
  // The lock belongs to the profile. An agent's window has its own, so it never stands in for the operator's.
  if (!claimProfile(path.join(config.paths.window, actor.kind))) {
    console.log(LAUNCH_REPORT.alreadyOpen);
    return app.quit();
  }

  // The core loads and opens the store while Chromium starts.
  const core = new CoreThread(path.join(installRoot(), 'out/main/core-worker.js'), { config, actor });
  // Neither the sample team nor an agent's window wakes anybody.
  const wakesAgents = isOperator && config.env.LEGION_DEMO !== '1';
  handleQuit(core, { pausesWakes: wakesAgents });
  registerScheme();
  // Spares Electron building its default menu.
  Menu.setApplicationMenu(null);
  await app.whenReady();

  confineSession(session.defaultSession);
  servePages();
  const room = new ControlRoom({ staysInTray: wakesAgents, startsInTray: wakesAgents && isLoginStart() });
  answerRequests(room.window, core);
  core.on('change', (change) => room.tell({ type: 'change', ...change }));
  app.on('second-instance', (_event, argv) => argv.includes(AT_LOGIN) || room.show());
  app.on('activate', () => room.show());
  app.on('window-all-closed', () => app.quit());
  const loaded = room.load();

  Menu.setApplicationMenu(
    applicationMenu({
      quitLabel: quitLabel(wakesAgents),
      dataDir: config.paths.data,
      installCommand: commandItem(core),
      press(key, view) {
        // On macOS the menu outlasts the window.
        room.show();
        room.tell({ type: 'key', key, view });
      },
    }),
  );
  offerEditing(room.window.webContents);
  if (isOperator) {
    showTray(core, (to) => room.show(to), {
      quitLabel: quitLabel(wakesAgents),
      login: wakesAgents ? loginItem(config.env) : null,
    });
    notifyOfNeeds(core, (to) => room.show(to));
  }
  await loaded;
  console.log(LAUNCH_REPORT.opened);
}

/** This opens the store only in a process that has a Claude Code session id to look up. */
function whoStarted(config: Config): Actor {
  const core = openCore(config);
  try {
    return actorOfProcess(core);
  } finally {
    core.store.close();
  }
}

function claimProfile(folder: string): boolean {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  app.setPath('userData', folder);
  return app.requestSingleInstanceLock();
}
