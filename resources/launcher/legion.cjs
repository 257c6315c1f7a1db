// Copied into the data directory, where hooks and agents find it at a path that outlives upgrades.
// `install.json` beside it says where Legion is now; any `legion` command mends that after a move.
const fs = require('node:fs');
const path = require('node:path');

const data = path.dirname(__dirname);
const { LEGION_BIN, ...rest } = process.env;
process.env.LEGION_DATA_DIR ||= data;

try {
  if (LEGION_BIN) handOver(LEGION_BIN);
  else
    require(
      path.join(
        JSON.parse(fs.readFileSync(path.join(__dirname, 'install.json'), 'utf8')).root,
        'cli/bin/legion.cjs',
      ),
    );
} catch (error) {
  const cause = String(error instanceof Error ? error.message : error).split('\n')[0];
  const message = `Legion could not be started (${cause}). Run \`legion init\` from where it is installed now.`;
  const [verb, flag, chained] = process.argv.slice(2);
  if (verb !== 'statusline') console.error(message);
  // The user's own status line must not go missing with Legion.
  else if (flag === '--chain' && chained)
    require('node:child_process').spawnSync(chained, { shell: true, stdio: 'inherit', timeout: 5000 });
  process.exitCode = verb === 'hook' || verb === 'statusline' ? 0 : 1;
  const log = path.join(data, 'logs/hook-errors.log');
  fs.mkdirSync(path.dirname(log), { recursive: true, mode: 0o700 });
  fs.appendFileSync(
    log,
    `${JSON.stringify({ ts: new Date().toISOString(), event: 'launcher', message })}\n`,
    { mode: 0o600 },
  );
}

/** @param {string} program It does not get LEGION_BIN, so it can be a wrapper that ends up back here. */
function handOver(program) {
  const env = { ...rest, LEGION_DATA_DIR: process.env.LEGION_DATA_DIR };
  const { status, error } = require('node:child_process').spawnSync(program, process.argv.slice(2), {
    env,
    stdio: 'inherit',
  });
  if (error) throw error;
  process.exitCode = status ?? 1;
}
