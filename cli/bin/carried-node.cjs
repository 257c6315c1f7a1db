// Shared by the bin, which runs on any Node from 18, and by the core.
const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');

const { platform, arch } = process;
const system = platform === 'darwin' && arch === 'arm64' ? 'bin-darwin' : platform.replace('win32', 'win');

/** The npm package that holds Node for this machine. Unlike `node`, it needs no install script. */
exports.nodePackage = `node-${system}-${arch}`;

/**
 * The Node 24 that the install in `root` carries, or null. The packaged app's is a script that runs Electron as Node.
 * @param {string} root
 */
exports.carriedNode = (root) => {
  const script = path.join(root, 'bin/node');
  if (fs.existsSync(script)) return script;
  const binary = `${exports.nodePackage}/bin/${platform === 'win32' ? 'node.exe' : 'node'}`;
  try {
    return createRequire(path.join(root, 'package.json')).resolve(binary);
  } catch {
    return null;
  }
};
