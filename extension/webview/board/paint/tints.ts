// Each axis of a crystal has a colour, dark enough to read on wood.

const TINTS = [
  ...["#b3261e", "#1552b5", "#14702f", "#7b2cb3", "#007580", "#c2185b"],
  ...["#c25400", "#26306e", "#5f7000", "#5b3418", "#1685d1"],
];

export function axisTint(axis: number): string {
  return TINTS[axis]!;
}
