/** Scores one ranking of ids against the ids that are relevant, which all count alike. */
export function scoreRanking(ranked, relevant) {
  const hits = ranked.slice(0, 10).map((id) => relevant.includes(id));
  const gain = (flags) => flags.reduce((sum, isHit, rank) => sum + Number(isHit) / Math.log2(rank + 2), 0);
  const inFive = hits.slice(0, 5).filter(Boolean).length;
  return {
    'hit@5': Number(inFive > 0),
    'recall@5': inFive / relevant.length,
    'nDCG@10': gain(hits) / gain(relevant.slice(0, 10).map(() => true)),
    'MRR@10': hits.includes(true) ? 1 / (hits.indexOf(true) + 1) : 0,
  };
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
