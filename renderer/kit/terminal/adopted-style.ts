/**
 * What xterm.js makes in place of `<style>`, which the CSP forbids; `electron.vite.config.ts` sees to that.
 * A sheet that a script constructs is allowed, and markup cannot make one: only the setter fills it.
 */
class AdoptedStyle extends HTMLElement {
  readonly #sheet = new CSSStyleSheet();

  override get textContent(): string {
    return '';
  }

  override set textContent(rules: string | null) {
    this.#sheet.replaceSync(rules ?? '');
  }

  connectedCallback(): void {
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, this.#sheet];
  }

  disconnectedCallback(): void {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== this.#sheet);
  }
}

customElements.define('adopted-style', AdoptedStyle);
