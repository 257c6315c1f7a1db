import { LegionError } from '../platform/errors.ts';
import { preview } from '../platform/text.ts';
import { type Criterion, normalized } from './criteria.ts';
import type { Verdict } from './verdicts.ts';

export type Judged = Criterion & Pick<Verdict, 'verdict' | 'evidence'>;

const MOST_LISTED = 20;

/**
 * Gives every criterion its one verdict, by id or by text and never by position. It throws, listing what is
 * wrong, when a verdict matches nothing, repeats another or judged another revision, or when a criterion has none.
 */
export function matchVerdicts(criteria: readonly Criterion[], verdicts: readonly Verdict[]): Judged[] {
  const byId = Map.groupBy(criteria, ({ id }) => id.toLowerCase());
  const byText = Map.groupBy(criteria, ({ text }) => normalized(text));
  const given = new Map<Criterion, Verdict>();

  function place(verdict: Verdict): string | null {
    const { names, document, revision } = verdict;
    const inScope = (some: Criterion[] = []) =>
      some.filter((one) => document === null || one.document?.toLowerCase() === document.toLowerCase());
    const sameId = inScope(byId.get(names.toLowerCase()));
    const exactId = sameId.filter(({ id }) => id === names);
    if (sameId.length > 1 && exactId.length !== 1)
      return 'names an id that two requirements have. Add "spec_doc_id"';
    const candidates = [exactId, sameId, inScope(byText.get(normalized(names)))].find(
      (some) => some.length > 0,
    );
    if (!candidates)
      return `matches no criterion of this issue${document ? ` from ${preview(document, 60)}` : ''}`;
    const free = candidates.filter((one) => !given.has(one));
    const criterion = free.find(({ text }) => text === names) ?? free[0];
    if (!criterion) return 'repeats a criterion that has a verdict already';
    given.set(criterion, verdict);
    if (revision === null || criterion.revision === null || revision === criterion.revision) return null;
    return `judged revision ${revision} of ${criterion.document}, which is now at ${criterion.revision}`;
  }

  const problems = [
    ...verdicts.flatMap((verdict, index) => {
      const problem = place(verdict);
      return problem ? [`Verdict ${index + 1} ("${preview(verdict.names, 80)}") ${problem}.`] : [];
    }),
    ...criteria
      .filter((one) => !given.has(one))
      .map(({ id, text }) => `No verdict for ${id}: ${preview(text, 200)}`),
  ];
  if (problems.length > 0) {
    const more = problems.length > MOST_LISTED ? [`... and ${problems.length - MOST_LISTED} more.`] : [];
    const heading =
      'Each criterion needs exactly one verdict, which names it by text or id. Nothing was recorded.';
    throw new LegionError('InvalidInput', [heading, ...problems.slice(0, MOST_LISTED), ...more].join('\n  '));
  }
  return criteria.map((criterion) => {
    const { verdict, evidence } = given.get(criterion) as Verdict;
    return { ...criterion, verdict, evidence };
  });
}
