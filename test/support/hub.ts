import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { MODEL } from '../../main/core/meaning/model.ts';
import { MODEL_CACHE } from './environment.ts';

/** A mirror of the model hub on loopback, with the real files. `fault` spoils the weights: 'cut', 'altered' or 'refused'. */
export async function startHub() {
  const hub = { requests: [], fault: null };
  const server = http.createServer(({ url }, response) => {
    hub.requests.push(url);
    const { name } =
      MODEL.files.find((file) => url === `/${MODEL.name}/resolve/${MODEL.revision}/${file.name}`) ?? {};
    const fault = name?.endsWith('.onnx') && hub.fault;
    if (!name || fault === 'refused') return response.writeHead(403).end();
    const bytes = fs.readFileSync(path.join(MODEL_CACHE, name));
    response.writeHead(200, { 'content-length': bytes.length });
    if (fault === 'cut') response.write(bytes.subarray(0, bytes.length / 2), () => response.destroy());
    else response.end(fault === 'altered' ? bytes.reverse() : bytes);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => new Promise((resolve) => server.close(resolve).closeAllConnections()));
  return Object.assign(hub, {
    env: { HF_HUB_OFFLINE: '', HF_ENDPOINT: `http://127.0.0.1:${server.address().port}` },
  });
}
