import * as fc from 'fast-check';

/** Checks a property on the same cases in every run, so that a failure can be repeated. Await it. */
export function forAll(...arbitrariesThenCheck) {
  return fc.assert(fc.property(...arbitrariesThenCheck), { seed: 2026, numRuns: 200 });
}

/** Well-formed text from all of Unicode, mixed with what trips parsers and cutters. */
export const anyText = fc.string({
  unit: fc.oneof(
    fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
    fc.constantFrom(...'ab Z9\n.,:@"*(){}+#-é缓😀'),
  ),
  maxLength: 80,
  size: 'max',
});
