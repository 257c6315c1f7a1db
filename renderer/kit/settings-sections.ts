import { hrefOf } from '../host/route.ts';

/** The sections of Settings in their order, by the name that an address gives them. */
export const SETTINGS_SECTIONS = {
  client: 'Claude Code',
  repos: 'Repos',
  autonomy: 'Autonomy',
  wakes: 'Wakes',
  schedules: 'Schedules',
  cluster: 'Cluster',
  backups: 'Backups',
  command: 'Command line',
  doctor: 'Doctor',
  appearance: 'Appearance',
  about: 'About',
};

export type SettingsSection = keyof typeof SETTINGS_SECTIONS;
export const SECTION_NAMES = Object.keys(SETTINGS_SECTIONS) as SettingsSection[];

export const settingsHref = (at: SettingsSection) => hrefOf('settings', null, { at });
