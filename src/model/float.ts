/** A float32 with the fewest digits that name it: 0.1, not 0.10000000149011612. Any other number stays as it is. */
export function shortestFloat32(value: number): number {
  for (let digits = 1; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}
