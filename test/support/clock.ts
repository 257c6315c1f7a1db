/** The environment for a process whose clock is `ms` ahead. Its children inherit it. */
export function clockOffBy(ms) {
  const shift = `const Real = Date;
    globalThis.Date = class extends Real {
      constructor(...args) { super(...(args.length > 0 ? args : [Date.now()])); }
      static now() { return Real.now() + ${ms}; }
      static [Symbol.hasInstance](value) { return value instanceof Real; }
    };`;
  return { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(shift)}` };
}
