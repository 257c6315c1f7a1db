import { expect as playwrightExpect } from '@playwright/test';
import { onTestFinished } from 'vitest';
import { openWindow } from '../../support/window.ts';

/** Playwright's `expect`, which waits for the page, with patience for a busy machine. */
export const expect = playwrightExpect.configure({ timeout: 30_000 });

/** Opens the window at `hash`, and gives its page. An error that the page does not catch fails the test. */
export async function openView(box, hash, options = {}) {
  const { page } = await openWindow(box, { hash, ...options });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  onTestFinished(() => expect(errors).toEqual([]));
  return page;
}

export const rowsOf = (page, list) => page.getByRole('listbox', { name: list }).getByRole('option');
export const button = (within, name) => within.getByRole('button', { name, exact: true });
export const region = (page, name) => page.getByRole('region', { name, exact: true });
export const field = (within, name) => within.getByLabel(name, { exact: true });
/** One choice of a segmented control. */
export const segment = (page, name) => page.getByRole('radio', { name, exact: true });
/** Goes to a view by the sidebar. */
export const goTo = (page, title) =>
  page
    .getByRole('navigation', { name: 'Views' })
    .getByRole('link', { name: new RegExp(`^${title}`) })
    .click();
