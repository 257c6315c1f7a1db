import { count, flag, optional } from '../../main/core/operation/fields.ts';
import { command } from '../command.ts';
import { openControlRoom } from '../control-room/open.ts';
import { stopSignal } from '../stop-signal.ts';

const port = optional(
  count(0, 65_535),
  'The port for a browser, or 0 for any. Without it: LEGION_SERVE_PORT or 3131, and a free one when that is taken',
);

export const commands = [
  command({
    name: 'app',
    summary: 'Open the control room in a window',
    about:
      'It returns once the window is up; closing the window leaves Legion in the tray, and running this again brings it back. The first run downloads Electron. With no display or no Electron it says why and does what `legion serve` does. Started by an agent, it has no operator rights and no tray icon.',
    examples: ['legion app', 'legion app --wait'],
    fields: { wait: flag('Stay until the app quits, and quit it on Ctrl-C'), port },
    json: false,
    run: ({ core, actor }, flags) =>
      openControlRoom(core, actor, { where: 'window', ...flags, stop: stopSignal() }),
  }),
  command({
    name: 'serve',
    summary: 'Serve the control room to a browser on this machine',
    about:
      'It listens on 127.0.0.1 and prints a link that admits one browser; press Enter for another. From another machine, forward the port over SSH. Started by an agent, it has no operator rights.',
    examples: ['legion serve', 'legion serve --port 8080'],
    fields: { port },
    json: false,
    run: ({ core, actor }, flags) =>
      openControlRoom(core, actor, { where: 'browser', ...flags, stop: stopSignal() }),
  }),
  command({
    name: 'demo',
    summary: 'Look around the control room with a sample team',
    about:
      'The sample lives in a temporary folder, which is removed when the window closes. Your own store and your Claude Code settings are not touched.',
    examples: ['legion demo', 'legion demo --serve'],
    fields: { serve: flag('In a browser, and not in a window'), port },
    json: false,
    async run({ core }, { serve, port }) {
      const { runDemo } = await import('../control-room/demo.ts');
      await runDemo(core.config.env, { where: serve ? 'browser' : 'window', port, stop: stopSignal() });
    },
  }),
];
