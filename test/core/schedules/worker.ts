// A resident process in small: `node worker.ts <first minute, as epoch ms> <minutes>`. Once a line comes on
// standard input, it fires what is due at each of those minutes, and prints the minute's number.
import { once } from 'node:events';
import fs from 'node:fs';
import { openCore } from '../../../main/core/api/open.ts';
import { MINUTE } from '../../../main/core/platform/clock.ts';
import { loadConfig } from '../../../main/core/platform/config.ts';
import { fireDueSchedules } from '../../../main/core/schedules/fire.ts';
import { fireDueDeferrals } from '../../../main/core/work/deferrals.ts';

const [first, minutes] = process.argv.slice(2).map(Number);
const opened = openCore(loadConfig(process.env, null));

fs.writeSync(1, 'ready\n');
await once(process.stdin, 'data');
for (let minute = 0; minute < minutes; minute++) {
  const core = { ...opened, clock: () => new Date(first + minute * MINUTE) };
  fireDueSchedules(core, console.error);
  fireDueDeferrals(core, console.error);
  fs.writeSync(1, `${minute}\n`);
}
opened.store.close();
process.stdin.destroy();
