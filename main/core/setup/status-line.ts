import type { Paths } from '../platform/paths.ts';
import { shellWord } from '../platform/text.ts';
import type { JsonFile } from './json-file.ts';
import { launcherOf } from './launcher.ts';

// The user's own command is an argument of Legion's. So the settings alone say how to put it back,
// even when the data directory that wrote them is gone.

const STATUS_LINE = ['statusLine'];
const COMMAND = [...STATUS_LINE, 'command'];
const WORD = String.raw`(?:'[^']*'|\\'|[^\s'"\\|&;<>])+`;
const LEGIONS = new RegExp(String.raw`^${WORD} ${WORD}(?<=legion\.cjs'?) statusline(?: --chain (${WORD}))?$`);

/** Whether the settings' status line starts this data directory's Legion. */
export function runsLegion(settings: JsonFile, paths: Paths): boolean {
  return commandIn(settings)?.includes(ownCommand(paths)) ?? false;
}

/** A status line that is no command cannot be chained, and is left as it is. */
export function isChainable(settings: JsonFile): boolean {
  return settings.get(STATUS_LINE) === undefined || commandIn(settings) !== null;
}

/** Edits the settings in memory. Gives what it did, in words. */
export function setStatusLine(settings: JsonFile, paths: Paths): string[] {
  if (runsLegion(settings, paths) || !isChainable(settings)) return [];
  const present = commandIn(settings);
  const theirs = present && usersPart(present);
  const command = theirs ? `${ownCommand(paths)} --chain ${shellWord(theirs)}` : ownCommand(paths);
  if (present === null) settings.set(STATUS_LINE, { type: 'command', command });
  else settings.set(COMMAND, command);
  return [theirs ? 'set the status line, which still runs and shows yours' : 'set the status line'];
}

export function restoreStatusLine(settings: JsonFile): string[] {
  const present = commandIn(settings);
  if (present === null || !LEGIONS.test(present)) return [];
  const theirs = usersPart(present);
  if (theirs) settings.set(COMMAND, theirs);
  else settings.set(STATUS_LINE, undefined);
  return [theirs ? 'put your status line back' : 'remove the status line'];
}

function ownCommand(paths: Paths): string {
  const { runtime, script } = launcherOf(paths);
  return `${shellWord(runtime)} ${shellWord(script)} statusline`;
}

function commandIn(settings: JsonFile): string | null {
  const command = settings.get(COMMAND);
  return settings.get([...STATUS_LINE, 'type']) === 'command' && typeof command === 'string' && command
    ? command
    : null;
}

/** The whole command, or of one that any Legion wrote, what it chains. */
function usersPart(command: string): string | null {
  const match = LEGIONS.exec(command);
  if (!match) return command;
  return match[1]?.replace(/'([^']*)'|\\(')/g, '$1$2') ?? null;
}
