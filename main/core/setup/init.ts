import fs from 'node:fs';
import path from 'node:path';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { writeAtomically } from '../platform/files.ts';
import { readInstall } from '../platform/install.ts';
import { isObject } from '../platform/jsonl.ts';
import type { Paths } from '../platform/paths.ts';
import { plural } from '../platform/text.ts';
import { JsonFile } from './json-file.ts';
import { isLauncherIntact, recordedInstall, writeLauncher } from './launcher.ts';
import { adviceOnOriginal } from './original.ts';
import { isPluginCurrent, MARKETPLACE, writePlugin } from './plugin.ts';
import type { InitInput } from './schemas.ts';
import {
  ASSUMED_RECEIPT,
  connect,
  connectedMarketplace,
  disconnect,
  isEmpty,
  openSettings,
  type Receipt,
} from './settings.ts';
import { restoreStatusLine, setStatusLine } from './status-line.ts';

export interface InitReport {
  /** Whether Claude Code is connected once the steps are taken. */
  connected: boolean;
  dry_run: boolean;
  /** Empty when everything was already as asked. */
  steps: { what: string; path: string }[];
  /** What there is still to do about the Rust Legion. */
  advice: { detail: string; fix: string }[];
}

/** Every step is planned before any is taken, so a refusal or a dry run changes nothing. */
type Step = InitReport['steps'][number] & { take(): void };

export function init(context: Context, input: InitInput): InitReport {
  const { paths } = context.config;
  const steps = input.uninstall ? planUninstall(paths) : planInstall(paths, input.force ?? false);
  const dry_run = input['dry-run'] ?? false;
  if (!dry_run) for (const step of steps) step.take();
  return {
    connected: !input.uninstall,
    dry_run,
    steps: steps.map((step) => ({ what: step.what, path: step.path })),
    advice: input.uninstall ? [] : adviceOnOriginal(context),
  };
}

function planInstall(paths: Paths, force: boolean): Step[] {
  const install = readInstall();
  const settings = openSettings(paths);
  const before = connectedMarketplace(settings);
  const moved = before !== null && before !== paths.marketplace;
  if (moved && !force && fs.existsSync(before)) {
    throw new LegionError(
      'Refused',
      `Claude Code already uses the Legion data in ${path.dirname(before)}, and its agents would lose sight of that memory. To switch them to ${paths.data}, add --force.`,
    );
  }
  const added = connect(settings, paths.marketplace);
  const receipts = openReceipts(paths);
  const earlier = receiptIn(receipts, settings) ?? (before ? ASSUMED_RECEIPT : undefined);
  const merged = (field: keyof Receipt) => [...new Set([...(earlier?.[field] ?? []), ...added[field]])];
  receipts.set([settings.file], {
    rules: merged('rules'),
    disabled: merged('disabled'),
    created: merged('created'),
  });

  const recorded = recordedInstall(paths);
  const launches =
    recorded?.root === install.root && recorded.build === install.build && isLauncherIntact(paths, recorded);
  const changes = [
    'enable the plugin',
    ...(added.rules.length > 0
      ? [`add ${plural(added.rules.length, 'allow rule')} for reading, memory and messaging`]
      : []),
    ...added.disabled.map((id) => `switch off ${id}, whose hooks would fire too`),
    ...setStatusLine(settings, paths),
  ];
  return [
    ...when(force || !launches, 'write the launcher', paths.launcher, () => writeLauncher(paths, install)),
    ...when(force || !isPluginCurrent(paths, install), 'write the plugin', paths.marketplace, () =>
      writePlugin(paths, install),
    ),
    ...saving(receipts, 'record how to undo this'),
    ...saving(settings, changes.join('; ')),
    ...(moved ? forgetMarketplace(paths) : []),
  ];
}

function planUninstall(paths: Paths): Step[] {
  const settings = openSettings(paths);
  const receipts = openReceipts(paths);
  const receipt =
    receiptIn(receipts, settings) ?? (connectedMarketplace(settings) ? ASSUMED_RECEIPT : undefined);
  const changes = [
    'take out the plugin and the allow rules that came with it',
    ...restoreStatusLine(settings),
  ];
  if (receipt) disconnect(settings, receipt);
  receipts.set([settings.file], undefined);
  const remove = (target: string) => () => fs.rmSync(target, { recursive: true, force: true });
  const wasOurs = settings.existed && receipt?.created.includes('') && isEmpty(settings, []);
  // Another Claude Code configuration may share the plugin. The launcher stays for sessions that are still open.
  const unused = isEmpty(receipts, []) && fs.existsSync(paths.marketplace);
  return [
    ...(wasOurs
      ? when(true, 'remove the settings, which held only Legion', settings.file, remove(settings.file))
      : saving(settings, changes.join('; '))),
    ...forgetMarketplace(paths),
    ...saving(receipts, 'clear the record of those changes'),
    ...when(unused, 'remove the plugin', paths.marketplace, remove(paths.marketplace)),
  ];
}

/** The client keeps a copy of the marketplace's path, and prefers that to the settings. */
function forgetMarketplace(paths: Paths): Step[] {
  const known = new JsonFile(path.join(paths.claudeConfig, 'plugins/known_marketplaces.json'));
  known.set([MARKETPLACE], undefined);
  return saving(known, "clear Claude Code's note of where the plugin was");
}

/** One receipt for each settings file that this data directory has connected. */
function openReceipts(paths: Paths): JsonFile {
  return new JsonFile(path.join(paths.launcher, 'connected.json'));
}

function receiptIn(receipts: JsonFile, settings: JsonFile): Receipt | undefined {
  const receipt = receipts.get([settings.file]);
  if (!isObject(receipt)) return undefined;
  const list = (value: unknown) => (Array.isArray(value) ? value.map(String) : []);
  return { rules: list(receipt.rules), disabled: list(receipt.disabled), created: list(receipt.created) };
}

function when(needed: boolean, what: string, target: string, take: () => void): Step[] {
  return needed ? [{ what, path: target, take }] : [];
}

function saving(json: JsonFile, what: string): Step[] {
  return when(json.changed, what, json.file, () => writeAtomically(json.file, json.text));
}
