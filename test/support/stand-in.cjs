// A small agent for fault tests. It logs its start and its end to the file that its first argument
// names, and does what the file `act` in its folder says: by default, it exits well.
const { spawn, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const [log, ...args] = process.argv.slice(2);
const act = fs.existsSync('act') ? JSON.parse(fs.readFileSync('act', 'utf8')) : {};
const { pid, env } = process;
const record = (event, more) =>
  fs.appendFileSync(log, `${JSON.stringify({ event, pid, repo: path.basename(process.cwd()), ...more })}\n`);

const prompt = args.includes('--print') ? fs.readFileSync(0, 'utf8') : args.at(-1);
if (act.ignoresTerm) process.on('SIGTERM', () => {});
const child = act.leavesChild && spawn('sleep', ['600'], { detached: true, stdio: 'ignore' }).pid;
record('start', { args, prompt, env, child, isTerminal: Boolean(process.stdin.isTTY) });
if (act.prints) console.log(act.prints);
for (const command of act.runs ?? [])
  spawnSync(process.execPath, [path.join(__dirname, '../../cli/bin/legion.cjs'), ...command]);

if (act.stays) {
  setInterval(() => {}, 1000);
  if (process.stdin.isTTY)
    process.stdin.setRawMode(true).on('data', (keys) => record('keys', { keys: String(keys) }));
} else {
  setTimeout(() => {
    record('end');
    process.exit(act.exit ?? 0);
  }, act.takesMs ?? 0);
}
