import fs from 'node:fs';
import type { Server } from 'node:net';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { meaningSocket } from '../../core/meaning/ask.ts';
import { ensureModel } from '../../core/meaning/backfill.ts';
import { findModel } from '../../core/meaning/model.ts';
import { answerHere, hasOwnEngine, ownEngine, releaseOwnEngine } from '../../core/meaning/own-engine.ts';
import type { Question } from '../../core/meaning/question.ts';
import { countPending } from '../../core/meaning/records.ts';
import type { Core } from '../../core/operation/context.ts';
import { MINUTE } from '../../core/platform/clock.ts';
import { serveSocket } from '../../core/platform/socket.ts';
import { rest } from '../rest.ts';
import type { Journal } from './journal.ts';

/** Loading the model holds the thread for a moment, so the wakes and the window that waited for this start go first. */
const HEAD_START_MS = 1500;
/** A search does not wait for this: it embeds what is new itself. */
const LOOK_MS = 2000;
const REST_MS = 5 * MINUTE;

/** Fetches the model, keeps it warm, embeds new notes, and answers other processes' searches. */
export async function embedAndServe(core: Core, journal: Journal, signal: AbortSignal): Promise<void> {
  let server: Server | undefined;
  // Only with a model, so that without one a command has nobody to ask and wastes no time on it.
  const serve = () =>
    journal.guardAsync('Serving searches', async () => {
      if (findModel(core.config)) server ??= await listen(core);
    });
  await serve();

  let failedAt = -Infinity;
  let hadModel = false;
  for (await rest(HEAD_START_MS, signal); !signal.aborted; await rest(LOOK_MS, signal)) {
    const hasModel = hasOwnEngine(core) || findModel(core.config) !== null;
    // After a failure it rests, unless the model comes or goes by another road.
    if (hasModel === hadModel && performance.now() - failedAt < REST_MS) continue;
    hadModel = hasModel;
    await journal.guardAsync('Embedding', async () => {
      failedAt = performance.now();
      if (!hasModel)
        await ensureModel({ ...core, progress: (text, isLast) => isLast && journal.note(text) }, signal);
      const engine = await ownEngine(core);
      if (!server) await serve();
      while (!signal.aborted && engine.load(null)) await yieldTurn();
      while (!signal.aborted && countPending(core) > 0 && (await engine.embedSome()) > 0) await yieldTurn();
      failedAt = -Infinity;
    });
  }
  server?.close();
  await releaseOwnEngine(core);
}

async function listen(core: Core): Promise<Server | undefined> {
  const socket = meaningSocket(core.config.paths);
  if (!socket) return undefined;
  const isFile = process.platform !== 'win32';
  // Only the resident process makes this file, so one that is there is a dead one's.
  if (isFile) fs.rmSync(socket, { force: true });
  const server = await serveSocket(socket, (question) => answerHere(core, question as Question));
  if (isFile) fs.chmodSync(socket, 0o600);
  return server;
}
