import { type Session, shell, type WebContents } from 'electron';
import { ORIGIN } from './scheme.ts';

const isAllowed = (permission: string) => permission === 'clipboard-sanitized-write';

/** No permissions, no downloads and no network: the page needs only its own files and the bridge. */
export function confineSession(session: Session): void {
  session.setPermissionRequestHandler((_contents, permission, answer) => answer(isAllowed(permission)));
  session.setPermissionCheckHandler((_contents, permission) => isAllowed(permission));
  session.on('will-download', (event) => event.preventDefault());
  // Chromium fetches a dictionary for each of these languages, even while spellcheck is off.
  session.setSpellCheckerLanguages([]);
  session.setSpellCheckerEnabled(false);
  // A second wall, behind the CSP.
  session.webRequest.onBeforeRequest(
    { urls: ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'] },
    (_details, answer) => answer({ cancel: true }),
  );
}

/** Keeps a page where it is. Its web links open in the system's browser, and other links do nothing. */
export function confinePage(contents: WebContents): void {
  contents.on('will-navigate', (event) => {
    // A reload comes this way too; a change of hash does not.
    if (event.url.split('#')[0] === `${ORIGIN}/`) return;
    event.preventDefault();
    openOutside(event.url);
  });
  contents.setWindowOpenHandler(({ url }) => {
    openOutside(url);
    return { action: 'deny' };
  });
}

function openOutside(url: string): void {
  if (/^https?:\/\//.test(url)) shell.openExternal(url).catch(console.error);
}
