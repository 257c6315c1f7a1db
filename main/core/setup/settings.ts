import path from 'node:path';
import { isObject } from '../platform/jsonl.ts';
import type { Paths } from '../platform/paths.ts';
import { JsonFile, type JsonPath } from './json-file.ts';
import { ALLOW_RULES } from './permissions.ts';
import { MARKETPLACE, PLUGIN, PLUGIN_ID } from './plugin.ts';

/** What `init` did to one settings file beyond its own two entries, so that `--uninstall` undoes just that. */
export interface Receipt {
  /** Allow rules that the user did not have. */
  rules: string[];
  /** Other plugins called legion, switched off so that no hook fires twice. */
  disabled: string[];
  /** The containers that did not exist, as dotted paths. The empty path is the file itself. */
  created: string[];
}

/** For settings that were connected from a data directory that is gone. */
export const ASSUMED_RECEIPT: Receipt = {
  rules: [...ALLOW_RULES],
  disabled: [],
  created: ['extraKnownMarketplaces', 'enabledPlugins'],
};

const SOURCE = ['extraKnownMarketplaces', MARKETPLACE];
const ENABLED = ['enabledPlugins', PLUGIN_ID];
const ALLOW = ['permissions', 'allow'];
/** Innermost first, which is the order to remove them in. */
const CONTAINERS: readonly JsonPath[] = [
  ALLOW,
  ['permissions'],
  ['enabledPlugins'],
  ['extraKnownMarketplaces'],
];

export function openSettings(paths: Paths): JsonFile {
  return new JsonFile(path.join(paths.claudeConfig, 'settings.json'));
}

/** The marketplace folder that these settings load Legion from. */
export function connectedMarketplace(settings: JsonFile): string | null {
  const folder = settings.get([...SOURCE, 'source', 'path']);
  return typeof folder === 'string' ? folder : null;
}

export function isEnabled(settings: JsonFile): boolean {
  return settings.get(ENABLED) === true;
}

export function rivalPlugins(settings: JsonFile): string[] {
  const plugins = settings.get(['enabledPlugins']);
  const ids = isObject(plugins) ? Object.keys(plugins).filter((id) => plugins[id] === true) : [];
  return ids.filter((id) => id.startsWith(`${PLUGIN}@`) && id !== PLUGIN_ID);
}

function allowRules(settings: JsonFile): unknown[] {
  const rules = settings.get(ALLOW) ?? [];
  if (!Array.isArray(rules)) throw settings.invalid('has a "permissions.allow" that is not a list');
  return rules;
}

/** Edits the settings in memory. Returns what this call added. */
export function connect(settings: JsonFile, marketplace: string): Receipt {
  const created = CONTAINERS.filter((container) => settings.get(container) === undefined).map((container) =>
    container.join('.'),
  );
  const present = allowRules(settings);
  const rules = ALLOW_RULES.filter((rule) => !present.includes(rule));
  const disabled = rivalPlugins(settings);

  settings.set(SOURCE, { source: { source: 'directory', path: marketplace } });
  settings.set(ENABLED, true);
  settings.set(ALLOW, [...present, ...rules]);
  for (const id of disabled) settings.set(['enabledPlugins', id], false);
  return { rules, disabled, created: settings.existed ? created : [...created, ''] };
}

export function disconnect(settings: JsonFile, { rules, disabled, created }: Receipt): void {
  settings.set(SOURCE, undefined);
  settings.set(ENABLED, undefined);
  if (settings.get(ALLOW))
    settings.set(
      ALLOW,
      allowRules(settings).filter((rule) => !rules.includes(String(rule))),
    );
  for (const id of disabled)
    if (settings.get(['enabledPlugins', id]) === false) settings.set(['enabledPlugins', id], true);
  for (const container of CONTAINERS) {
    if (created.includes(container.join('.')) && isEmpty(settings, container))
      settings.set(container, undefined);
  }
}

export function isEmpty(settings: JsonFile, container: JsonPath): boolean {
  return Object.keys(settings.get(container) ?? {}).length === 0;
}
