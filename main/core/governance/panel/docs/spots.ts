import { escaped, unescaped } from '../markup.ts';
import { type Reading, shownAs } from '../reading.ts';
import { linesOf } from './code.ts';
import { plainFigure } from './figures.ts';

const MARKER =
  /<!--[ \t\u00a0]*(?:panel:[ \t\u00a0]*([\w-]+?)|\/panel(?::[ \t\u00a0]*[\w-]+?)?)[ \t\u00a0]*-->/gi;

export const mayHaveSpots = (text: string) => text.search(MARKER) >= 0;

/** What stands between `<!-- panel:NAME -->` and `<!-- /panel -->`, without the white space around it. */
export interface Spot {
  fact: string;
  line: number;
  start: number;
  end: number;
  stated: string;
}

export interface Spots {
  spots: Spot[];
  broken: { line: number; message: string }[];
}

/** `outside` is `text` with its code hidden. A spot that could swallow more than a value is left alone. */
export function findSpots(text: string, outside: string): Spots {
  const found: Spots = { spots: [], broken: [] };
  const markers = [...outside.matchAll(MARKER)];
  let [line, counted] = [1, 0];
  for (const [index, marker] of markers.entries()) {
    line += outside.slice(counted, marker.index).match(/\r\n?|\n/g)?.length ?? 0;
    counted = marker.index;
    const [opener, fact] = marker;
    const closer = markers[index + 1];
    const broken = (message: string) => found.broken.push({ line, message });
    if (!fact) {
      if (!markers[index - 1]?.[1])
        broken('This closes a spot that nothing opens. Put `<!-- panel:NAME -->` before it.');
    } else if (!closer || closer[1]) {
      broken(`The spot for ${fact} is never closed. Put \`<!-- /panel -->\` after its value.`);
    } else {
      const from = marker.index + opener.length;
      const inner = text.slice(from, closer.index);
      const stated = inner.trim();
      const start = from + (stated ? inner.indexOf(stated) : 0);
      if (linesOf(stated).length > 1 || stated.includes('|'))
        broken(`The spot for ${fact} holds more than a value. Close it in the same line and cell.`);
      else found.spots.push({ fact, line, start, end: start + stated.length, stated: unescaped(stated) });
    }
  }
  return found;
}

/** A count that its author wrote as `1,010` may stay so. */
export function isCurrent({ stated }: Spot, reading: Reading): boolean {
  const shown = shownAs(reading);
  return stated === shown || (/^\d+$/.test(shown) && plainFigure(stated) === shown);
}

/** The doc with each spot's value replaced, and every other character as it was. */
export function fillSpots(
  text: string,
  spots: readonly Spot[],
  readings: ReadonlyMap<string, Reading>,
): string {
  let [filled, from] = ['', 0];
  for (const spot of spots) {
    const reading = readings.get(spot.fact);
    if (!reading || isCurrent(spot, reading)) continue;
    const value = escaped(shownAs(reading));
    // On a line of its own, a value could open a heading, a quote or a list.
    const opensLine = /[\r\n][ \t]*$/.test(text.slice(Math.max(0, spot.start - 80), spot.start));
    filled +=
      text.slice(from, spot.start) +
      (opensLine ? value.replace(/^[#>+=-]/, (sign) => `&#${sign.charCodeAt(0)};`) : value);
    from = spot.end;
  }
  return filled + text.slice(from);
}
