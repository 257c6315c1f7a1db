/** A part of the text that a hook injects, which can be written shorter when room is tight. */
export interface Section {
  /** Names the section where it had to be left out. */
  title: string;
  /** The command that prints all of it. */
  command: string;
  /** The most characters it may take, however much room is left. */
  cap: number;
  /** Its text within `room` characters, or null when nothing useful fits. */
  write(room: number): string | null;
}

/** Claude Code swaps a hook's text for a file path at 10,001 characters. */
export const CONTEXT_LIMIT = 9900;

const GAP = '\n\n';
const OMITTED = '[Legion] Left out for length:';

/** Joins sections, most important first, within `limit` characters, and names any it left out. */
export function fitSections(sections: readonly Section[], limit = CONTEXT_LIMIT): string {
  const mention = (section: Section) => ` ${section.title} (\`${section.command}\`);`;
  const parts: string[] = [];
  let omitted = '';
  // Every section reserves its mention until it is written, so the closing line always fits.
  let room = limit - OMITTED.length - sections.map(mention).join('').length;
  for (const section of sections) {
    const offered = Math.min(section.cap, room + mention(section).length - GAP.length);
    const text = offered > 0 ? section.write(offered) : null;
    if (text === null) {
      omitted += mention(section);
    } else {
      parts.push(text);
      room -= text.length + GAP.length - mention(section).length;
    }
  }
  if (omitted) parts.push(OMITTED + omitted.replace(/;$/, '.'));
  return parts.join(GAP);
}

/** A section that is shown whole or not at all. */
export function wholeSection(title: string, command: string, text: string): Section {
  return { title, command, cap: text.length, write: (room) => (text.length <= room ? text : null) };
}

export interface ListSection<Item> extends Omit<Section, 'write'> {
  items: readonly Item[];
  /** The section's text when it shows these items, which are always the first of `items`. */
  render(shown: readonly Item[]): string;
  /** Told which items made it in. */
  onShown?(shown: readonly Item[]): void;
}

/** A section that shows as many of its items as fit, or no section when there are none. */
export function listSection<Item>({ items, render, onShown, ...section }: ListSection<Item>): Section[] {
  const write = (room: number) => {
    for (let count = items.length; count > 0; count--) {
      const shown = items.slice(0, count);
      const text = render(shown);
      if (text.length > room) continue;
      onShown?.(shown);
      return text;
    }
    return null;
  };
  return items.length > 0 ? [{ ...section, write }] : [];
}
