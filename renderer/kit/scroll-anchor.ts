export interface Placed {
  id: string;
  top: number;
}

/**
 * How far the rows that were in sight have moved. It is the median, because one of them may have
 * left for the top of the list, and the reader should not be taken along.
 */
export function shiftOf(inSight: readonly Placed[], now: readonly Placed[]): number {
  const tops = new Map(now.map(({ id, top }) => [id, top]));
  const shifts = inSight.flatMap(({ id, top }) => {
    const moved = tops.get(id);
    return moved === undefined ? [] : [moved - top];
  });
  return shifts.sort((a, b) => a - b)[Math.floor(shifts.length / 2)] ?? 0;
}
