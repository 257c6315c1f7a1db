import fs from 'node:fs';
import path from 'node:path';
import type { Core } from '../operation/context.ts';
import { readInstall, runtimeOf } from '../platform/install.ts';
import { parseLine } from '../platform/jsonl.ts';
import type { Paths } from '../platform/paths.ts';
import { askSocket } from '../platform/socket.ts';
import { runBounded } from '../platform/spawn.ts';
import { preview } from '../platform/text.ts';
import { findModel, whyNoModel } from './model.ts';
import { answerHere, hasOwnEngine } from './own-engine.ts';
import type { Answer, Question } from './question.ts';

/** Covers a resident process that is loading the model or catching up. */
const PATIENCE_MS = 10_000;
/** Systems allow a socket's path little more than this. */
const MAX_SOCKET_PATH = 100;

/** Where the resident process answers, or null when the data directory's path is too long for that. */
export function meaningSocket({ data }: Paths): string | null {
  const file = path.join(data, 'resident.sock');
  if (process.platform === 'win32') return `\\\\.\\pipe\\legion-${encodeURIComponent(data)}`;
  return Buffer.byteLength(file) <= MAX_SOCKET_PATH ? file : null;
}

/**
 * Asks the resident process, which has the model warm, or else loads it. Either gives the same answer.
 * `findAlso` is the caller's own search, which runs while the resident process scans.
 */
export async function askMeaning(
  core: Core,
  asked: Omit<Question, 'also'>,
  findAlso = (): number[] => [],
): Promise<Answer> {
  const { config } = core;
  const socket = hasOwnEngine(core) ? null : meaningSocket(config.paths);
  if (socket && (process.platform === 'win32' || fs.existsSync(socket))) {
    const answer = await askResident(socket, asked, findAlso);
    if (answer) return answer;
  }
  if (!hasOwnEngine(core) && !findModel(config))
    return { problem: whyNoModel(config), missing: !config.env.LEGION_MODEL_DIR };
  return (config.staysSmall ? answerInChild : answerHere)(core, { ...asked, also: findAlso() });
}

/** Null when it is gone, hangs or has no model. */
async function askResident(
  socket: string,
  asked: Omit<Question, 'also'>,
  findAlso: () => number[],
): Promise<Answer | null> {
  const ask = async (question: Question, onSent?: () => void) => {
    const answer = (await askSocket(socket, question, PATIENCE_MS, onSent).catch(
      () => null,
    )) as Answer | null;
    return answer && 'cosines' in answer ? answer : null;
  };
  const sent = Promise.withResolvers<void>();
  const scanning = ask({ ...asked, also: [] }, sent.resolve);
  await Promise.race([sent.promise, scanning]);
  const also = findAlso();
  const nearest = await scanning;
  if (!nearest || also.length === 0) return nearest;
  const others = await ask({ ...asked, nearest: 0, also });
  return others && { ...others, cosines: [...nearest.cosines, ...others.cosines] };
}

async function answerInChild({ config }: Core, question: Question): Promise<Answer> {
  const install = readInstall();
  const { stdout, stderr } = await runBounded(
    runtimeOf(install),
    [path.join(install.root, 'out/main/meaning.js')],
    {
      env: { ...config.env, LEGION_DATA_DIR: config.paths.data, ELECTRON_RUN_AS_NODE: '1' },
      input: JSON.stringify(question),
      timeoutMs: 6 * PATIENCE_MS,
    },
  );
  const problem = `The embedding model could not be run: ${preview(stderr, 200)}`;
  return (parseLine(stdout) as Answer | undefined) ?? { problem, missing: false };
}
