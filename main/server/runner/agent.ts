import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import type { Order } from '../../core/watch/launch.ts';
import { TERMINAL_SIZE } from '../../core/watch/terminal.ts';

/** An agent's process, in either mode. It leads a process group of its own. */
export interface Agent {
  pid: number;
  /** Settles with its exit code, or the name of the signal that ended it. */
  exited: Promise<string>;
  /** Hands over the prompt, where that was not an argument. */
  begin(): void;
  type(keys: string): void;
  /** Stops or resumes the flow of its output. */
  throttle(isPaused: boolean): void;
}

/** How long output may still arrive after the exit. What it left running can hold the pipes for ever. */
const DRAIN_MS = 200;

export function startAgent(order: Order, onOutput: (text: string) => void): Promise<Agent> {
  return (order.mode === 'pty' ? inTerminal : inPrintMode)(order, onOutput);
}

async function inTerminal(
  { program, args, cwd, env }: Order,
  onOutput: (text: string) => void,
): Promise<Agent> {
  const pty = (await import('@lydell/node-pty')).spawn(program, args, { ...TERMINAL_SIZE, cwd, env });
  pty.onData(onOutput);
  const nameOf = (signal?: number) =>
    Object.entries(constants.signals).find(([, code]) => code === signal)?.[0];
  return {
    pid: pty.pid,
    exited: new Promise((resolve) =>
      pty.onExit(({ exitCode, signal }) => resolve(nameOf(signal) ?? String(exitCode))),
    ),
    begin() {},
    type: (keys) => pty.write(keys),
    throttle: (isPaused) => (isPaused ? pty.pause() : pty.resume()),
  };
}

async function inPrintMode(
  { program, args, cwd, env, input }: Order,
  onOutput: (text: string) => void,
): Promise<Agent> {
  const child = spawn(program, args, { cwd, env, detached: process.platform !== 'win32', windowsHide: true });
  await once(child, 'spawn');
  const streams = [child.stdout, child.stderr];
  for (const stream of streams)
    stream.setEncoding('utf8').on('data', (text: string) => onOutput(text.replaceAll('\n', '\r\n')));
  return {
    pid: child.pid ?? 0,
    exited: new Promise((resolve) =>
      child.on('exit', (code, signal) => {
        const report = () => resolve(signal ?? String(code));
        child.on('close', report);
        setTimeout(report, DRAIN_MS);
      }),
    ),
    begin: () => void child.stdin.on('error', () => {}).end(input),
    type() {},
    throttle(isPaused) {
      for (const stream of streams) stream[isPaused ? 'pause' : 'resume']();
    },
  };
}
