/** The line that the app writes on stdout, to tell whoever started it how the start ended. */
export const LAUNCH_REPORT = {
  opened: 'legion: window opened',
  alreadyOpen: 'legion: already running',
} as const;
