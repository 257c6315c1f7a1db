#!/usr/bin/env node
// Runs on any Node from 18. Agents work in repos that pin all sorts of versions, so on an older
// one than Legion needs, this hands over to the Node that Legion carries.
const path = require('node:path');

const entry = path.join(__dirname, '../../out/main/cli.js');

if (!require('node:fs').existsSync(entry)) refuse('this copy is not built. Run `npm ci` in its folder.');
else if (Number.parseInt(process.versions.node, 10) >= 24) require(entry);
else handOver();

function handOver() {
  const runtime = require('./carried-node.cjs').carriedNode(path.join(__dirname, '../..'));
  if (!runtime)
    return refuse(
      `it needs Node 24, and carries none for this machine. Run it on Node 24, or install it again without \`--omit=optional\`.`,
    );
  const child = require('node:child_process').spawn(runtime, [entry, ...process.argv.slice(2)], {
    stdio: 'inherit',
  });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']))
    process.on(signal, () => child.kill(signal));
  child.on('error', (error) => refuse(error.message));
  child.on('exit', (code) => process.exit(code ?? 1));
}

/** @param {string} cause */
function refuse(cause) {
  console.error(`legion: cannot start: ${cause}`);
  process.exitCode = 1;
}
