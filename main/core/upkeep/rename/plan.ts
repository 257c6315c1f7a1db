import { readAliases } from '../../agents/aliases.ts';
import { storedName } from '../../agents/checkouts.ts';
import { addressOf, checkedName, isReserved, isSameName } from '../../agents/names.ts';
import { findPersona, type Persona } from '../../agents/personas.ts';
import type { WatchedRepo } from '../../agents/watch-file.ts';
import type { Core } from '../../operation/context.ts';
import { LegionError } from '../../platform/errors.ts';
import { cut } from '../../platform/text.ts';
import { isShared } from '../../store/outbox.ts';
import type { RenameInput } from '../schemas.ts';

/** One of the two names, as things stand before the rename. */
export interface Side {
  name: string;
  /** Whether a repo or an agent has this name. */
  known: boolean;
  /** Its `[[repos]]` entry. */
  entry: WatchedRepo | undefined;
  /** Whether watch.toml has it, as a repo or as an agent. */
  watched: boolean;
  persona: Persona;
}

export interface Plan {
  from: Side;
  to: Side;
  /** Whether the new name is another's already, so that the two become one. */
  merges: boolean;
  /** The agent that answers to the new name afterwards. */
  agent: string;
}

/** Whether a rename here has to reach other machines. */
export function travels({ store }: Core): boolean {
  return isShared(store) || readAliases(store).size > 0;
}

export function planRename(core: Core, watched: readonly WatchedRepo[], input: RenameInput): Plan {
  if (isReserved(input.from))
    throw new LegionError('Refused', `"${input.from}" is a reserved address, and keeps its name.`);
  const from = sideOf(core, watched, input.from);
  if (!from.known) {
    throw new LegionError(
      'NotFound',
      `No repo or agent is called "${cut(input.from, 100)}". \`legion stats\` and \`legion watch list\` show the names.`,
    );
  }
  const wanted = checkedName(input.to);
  if (wanted === from.name) throw new LegionError('Refused', `It is called "${wanted}" already.`);
  const holder = readAliases(core.store).get(addressOf(wanted)) ?? wanted;
  // A change of spelling alone, such as API to api, takes nobody's name. Nor does going back to an earlier one.
  const isOwn = isSameName(holder, from.name);
  if (!isOwn && !isSameName(holder, wanted)) {
    throw new LegionError(
      'Refused',
      `"${wanted}" is an earlier name of ${holder}, and in a cluster it goes on meaning that, since a machine may still write under it. Choose another name.`,
    );
  }
  const to = isOwn ? { ...from, name: wanted } : sideOf(core, watched, wanted);
  const merges = to.known && !isOwn;

  const renamed = (name: string) => (isSameName(name, from.name) ? to.name : name);
  const afterwards = watched.map((repo) => ({
    ...repo,
    name: renamed(repo.name),
    agent: repo.agent && renamed(repo.agent),
  }));
  return { from, to, merges, agent: findPersona(afterwards, to.name).agent };
}

function sideOf(core: Core, watched: readonly WatchedRepo[], given: string): Side {
  const entry = watched.find(({ name }) => isSameName(name, given));
  const agent = watched.find((repo) => repo.agent !== null && isSameName(repo.agent, given))?.agent;
  const spelt = storedName(core, given) ?? entry?.name ?? agent;
  const address = addressOf(given);
  const hasMailbox = core.store.number('SELECT 1 FROM mailboxes WHERE agent = @address', { address }) === 1;
  const name = spelt ?? given;
  return {
    name,
    known: Boolean(spelt) || hasMailbox,
    entry,
    watched: Boolean(entry ?? agent),
    persona: findPersona(watched, name),
  };
}
