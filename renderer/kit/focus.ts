/** Moves into what is open beside the list, where the arrows scroll and Tab reaches its links and fields. */
export function focusPane(): void {
  [...document.querySelectorAll<HTMLElement>('main section [data-scrolls]')].at(-1)?.focus();
}

/** Where a field or a pane hands the keyboard back: the list that has the selection, or else the view. */
export function focusList(): void {
  const list = document.querySelector<HTMLElement>('main [role=listbox][aria-activedescendant]');
  (list ?? document.querySelector('main'))?.focus({ preventScroll: true });
}
