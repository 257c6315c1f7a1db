// What can be wrong with the scene on the screen. Each check gives its findings as lines of text.
import axeCore from 'axe-core';

/** The debugger's scripts are not the page's, so the CSP stays as it is. */
export const loadAxe = (page) => page.evaluate(axeCore.source);

/** What axe calls serious or critical. Only colours depend on the theme, so the dark one is checked for those. */
export const violations = (page) =>
  page.evaluate(async () => {
    // Text that is still fading in lacks contrast. A terminal's cursor blinks without end.
    for (const animation of document.getAnimations())
      if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    const found = [];
    const colours = { runOnly: ['color-contrast', 'link-in-text-block'] };
    for (const [theme, rules] of Object.entries({ dark: colours, light: {} })) {
      document.documentElement.dataset.theme = theme;
      const { violations } = await axe.run({ resultTypes: ['violations'], preload: false, ...rules });
      for (const { id, nodes } of violations.filter(({ impact }) => /serious|critical/.test(impact)))
        found.push(
          ...nodes.map(({ html, any }) => `${theme} ${id} ${html.slice(0, 150)} ${any[0]?.message}`),
        );
    }
    return found;
  });

/** What is wider than its place, is squeezed to nothing, hangs out of its row, or is out of sight. */
export const misfits = (page) =>
  page.evaluate(() => {
    // These scroll sideways by design: the columns beside a card, a table in Markdown and a terminal.
    const exempt = 'input, textarea, select, svg, svg *, table, :has(+ aside), :has(> .xterm)';
    const breaksInFlag = (node) =>
      [...(node.data ?? '').matchAll(/(?<!\S)--\w/g)].some(({ index }) => {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + 3);
        return range.getClientRects().length > 1;
      });
    function problemOf(element) {
      if (element.matches(exempt) || !element.checkVisibility()) return null;
      const { bottom } = element.getBoundingClientRect();
      if (element.matches('dialog footer') && bottom > innerHeight) return 'is out of sight';
      if (element.matches('dialog footer')) {
        const { scrollHeight, scrollTop, clientHeight } = element.closest('dialog');
        const covers = scrollHeight - scrollTop > clientHeight + 1;
        if (covers && getComputedStyle(element).boxShadow === 'none') return 'covers text without an edge';
      }
      if (element.matches('code, code > *') && [...element.childNodes].some(breaksInFlag))
        return 'splits a flag';
      const { overflowX, textOverflow } = getComputedStyle(element);
      const isCut = element.scrollWidth > element.clientWidth + 1;
      // A faint remark beside a title is meant to give way.
      const isNeeded = !element.className.includes('faint');
      if (textOverflow === 'ellipsis')
        return isCut && isNeeded && element.clientWidth < 28 ? 'is squeezed' : null;
      if (isCut && overflowX !== 'visible') return 'overflows';
      const isRow = element.matches('[role=option]');
      return isRow && element.scrollHeight > element.clientHeight + 1 ? 'is too tall' : null;
    }
    return [...document.querySelectorAll('body, body *')].flatMap((element) => {
      const problem = problemOf(element);
      return problem ? `${element.className} "${element.textContent.slice(0, 40)}" ${problem}` : [];
    });
  });

/** For a place that only a test of its own can reach. */
export async function faultsOf(page) {
  await loadAxe(page);
  return [...(await misfits(page)), ...(await violations(page))];
}

const MOST_STOPS = 300;

/** Tabs from the top of the view to its end, and names each stop that shows no ring. */
export async function unseenStops(page) {
  const found = [];
  await page.getByRole('main').focus();
  for (let stop = 0; stop < MOST_STOPS; stop++) {
    await page.keyboard.press('Tab');
    const { isInView, hasRing, html } = await page.evaluate((stop) => {
      const element = document.activeElement;
      if (stop === 0) globalThis.firstStop = element;
      // The first-run screen is all there is, so Tab comes round to its start.
      const hasComeRound = stop > 0 && element === firstStop && !document.querySelector('nav');
      // A list marks its selected row, and a composer the box around it.
      const marked = [element, element.querySelector('[aria-selected=true]'), element.closest('form > div')];
      return {
        isInView: element.matches('main *') && !hasComeRound,
        hasRing: marked.some((one) => one && getComputedStyle(one).outlineStyle !== 'none'),
        html: element.outerHTML.slice(0, 150),
      };
    }, stop);
    if (!isInView) return found;
    if (!hasRing) found.push(`no focus ring on ${html}`);
  }
  return ['Tab never leaves the view'];
}

/** An open dialog has the focus, closes on Esc, and gives the focus back to the `opener` that is named. */
export async function lostFocus(page, opener) {
  if (!(await page.locator('dialog[open]').count())) return [];
  const found = (await page.locator('dialog:focus-within').count()) ? [] : ['the dialog has no focus'];
  await page.keyboard.press('Escape');
  await page.locator('dialog').waitFor({ state: 'detached' });
  const focused = page.locator(':focus');
  if (opener && !(await focused.and(page.getByRole('button', { name: opener })).count()))
    found.push(`the focus is not back on ${opener}`);
  return found;
}
