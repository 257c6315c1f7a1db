import type { IParser } from '@xterm/xterm';

// A terminal answers some of what it is shown. Sent on, such an answer would be keys that nobody typed.

/** Device attributes, status and cursor reports, mode reports, and window reports. */
const QUERIES = [
  { final: 'c' },
  { prefix: '>', final: 'c' },
  { final: 'n' },
  { prefix: '?', final: 'n' },
  { intermediates: '$', final: 'p' },
  { prefix: '?', intermediates: '$', final: 'p' },
  { final: 't' },
];
/** Colours, which can be asked for as well as set; links (8); and the clipboard (52). */
const COMMANDS = [4, 8, 10, 11, 12, 52];

/** Makes a terminal skip every sequence that asks it something or reaches outside it. */
export function ignoreRequests(parser: IParser): void {
  const skip = () => true;
  for (const query of QUERIES) parser.registerCsiHandler(query, skip);
  for (const command of COMMANDS) parser.registerOscHandler(command, skip);
  parser.registerDcsHandler({ intermediates: '$', final: 'q' }, skip);
}

/** False for a report of focus or of a mouse button: the click that enters the terminal must not pick an answer. */
export function isTyped(data: string): boolean {
  return !(data.startsWith('\x1b[') && /^([IO]|<(?!6[45];)[\d;]+[Mm])$/.test(data.slice(2)));
}
