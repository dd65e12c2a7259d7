// Small drawings of boards, for choosing between them.

import type { ComponentChildren, JSX } from "preact";

import type { Crystal, Point } from "../../../protocol/wire";

type Place = readonly [x: number, y: number];

/** Drawings are 100 wide and high, with this much wood around them. */
const MARGIN = 9;
const SPAN = 100 - 2 * MARGIN;

const upTo = (count: number): number[] => Array.from({ length: count }, (_, at) => at);
const segment = (from: Place, to: Place): string => `M${from.join()}L${to.join()}`;

function Wood({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <svg class="picture" viewBox="0 0 100 100" aria-hidden="true">
      {children}
    </svg>
  );
}

/** Black first, and then by turns. */
function Stones({ places, radius }: { places: readonly Place[]; radius: number }): JSX.Element {
  return (
    <>
      {places.map(([x, y], turn) => (
        <circle key={turn} class={turn % 2 ? "white" : "black"} cx={x} cy={y} r={radius} />
      ))}
    </>
  );
}

/** Flat boards are drawn as they are, layers stacked at a slant, and 4-D as a square of squares. */
function placing(shape: Point): { place: (point: Point) => Place; step: number } {
  const [side = 1, , layers = 1] = shape;
  const last = side - 1;
  if (shape.length === 3) {
    const slant = 0.24 * SPAN;
    const depth = (0.8 * SPAN) / layers;
    const pitch = (SPAN - depth) / (layers - 1);
    return {
      step: Math.min((SPAN - slant) / last, (1.3 * depth) / last),
      place: ([row = 0, column = 0, layer = 0]) => [
        MARGIN + slant * (1 - row / last) + ((SPAN - slant) * column) / last,
        MARGIN + layer * pitch + (depth * row) / last,
      ],
    };
  }
  const step = SPAN / (side * layers - 1);
  return {
    step,
    place: ([row = 0, column = 0, down = 0, across = 0]) => [
      MARGIN + step * (across * side + column),
      MARGIN + step * (down * side + row),
    ],
  };
}

/** A whole board of 2 to 4 dimensions, whose slices are square. */
export function BoxPicture(props: { shape: Point; stones: readonly Point[] }): JSX.Element {
  const [side = 1, , layers = 1, stacks = 1] = props.shape;
  const { place, step } = placing(props.shape);
  const slices = upTo(layers).flatMap((layer) => upTo(stacks).map((stack) => [layer, stack]));
  const lines = slices.flatMap((slice) =>
    upTo(side).flatMap((line) => [
      segment(place([line, 0, ...slice]), place([line, side - 1, ...slice])),
      segment(place([0, line, ...slice]), place([side - 1, line, ...slice])),
    ]),
  );
  const corners = [
    [0, 0],
    [0, side - 1],
    [side - 1, side - 1],
    [side - 1, 0],
  ];
  const plates = slices.map((slice) => corners.map((at) => place([...at, ...slice])).join(" "));
  return (
    <Wood>
      {plates.length > 1 && plates.map((points) => <polygon key={points} points={points} />)}
      <path class="grid" d={lines.join("")} stroke-width={Math.min(0.9, step / 9)} />
      <Stones places={props.stones.map(place)} radius={Math.min(0.5 * step, 5.5)} />
    </Wood>
  );
}

/** Of the torus: its two radii, how far it is tipped towards the eye, and its lines each way. */
const TORUS = { major: 31, minor: 14.5, tip: 0.85, around: 18, through: 9 };

/** A point of its surface, by its lines' numbers, and whether that side is turned to the eye. */
function onTorus(around: number, through: number): { place: Place; facing: boolean } {
  const { major, minor, tip } = TORUS;
  const turn = (2 * Math.PI * around) / TORUS.around;
  const rise = (2 * Math.PI * through) / TORUS.through;
  const out = major + minor * Math.cos(rise);
  const down = out * Math.sin(turn) * Math.sin(tip) - minor * Math.sin(rise) * Math.cos(tip);
  const near = Math.cos(rise) * Math.sin(turn) * Math.cos(tip) + Math.sin(rise) * Math.sin(tip);
  return { place: [50 + out * Math.cos(turn), 50 + down], facing: near > 0 };
}

/** A board bent round until both pairs of edges meet. */
export function TorusPicture(): JSX.Element {
  const pieces = 6;
  const curve = (count: number, at: (along: number) => ReturnType<typeof onTorus>): string[] =>
    upTo(count * pieces).map((piece) => {
      const [from, to] = [at(piece / pieces), at((piece + 1) / pieces)];
      return from.facing && to.facing ? segment(from.place, to.place) : "";
    });
  const lines = [
    ...upTo(TORUS.around).flatMap((line) => curve(TORUS.through, (at) => onTorus(line, at))),
    ...upTo(TORUS.through).flatMap((line) => curve(TORUS.around, (at) => onTorus(at, line))),
  ];
  // Its outline is that of a ball rolled round the middle of the tube.
  const middle = { cx: 50, cy: 50, rx: TORUS.major, ry: TORUS.major * Math.sin(TORUS.tip) };
  const stones = [onTorus(5, 1), onTorus(4, 2), onTorus(11, 2), onTorus(7, 2), onTorus(15, 3)];
  return (
    <Wood>
      <ellipse class="grid" {...middle} fill="none" stroke-width={2 * TORUS.minor + 1.8} />
      <ellipse class="tube" {...middle} fill="none" stroke-width={2 * TORUS.minor} />
      <path class="grid" d={lines.join("")} stroke-width={0.7} />
      <Stones places={stones.map(({ place }) => place)} radius={4.6} />
    </Wood>
  );
}

type Tiling = Pick<Crystal, "places" | "lines">;

/** The rosette of rhombi whose lines run along so many axes. A corner is a run of unit steps. */
function rosette(dimension: number): Tiling {
  const rays = dimension < 8 ? 2 * dimension : dimension;
  const rings = Math.floor(rays / 2);
  const places: [number, number][] = [[0, 0]];
  const lines: [number, number, number][] = [];
  const corner = (ring: number, ray: number): number =>
    ring && 1 + (ring - 1) * rays + (ray % rays);
  for (let ring = 1; ring <= rings; ring++) {
    for (const ray of upTo(rays)) {
      const [from, way] = [corner(ring - 1, ray), ray + ring - 1];
      const [[x, y], angle] = [places[from]!, (2 * Math.PI * way) / rays];
      places.push([x + Math.cos(angle), y + Math.sin(angle)]);
      lines.push([from, corner(ring, ray), way % dimension]);
      if (ring > 1) lines.push([corner(ring - 1, ray + 1), corner(ring, ray), ray % dimension]);
    }
  }
  return { places, lines };
}

interface CrystalProps {
  /** A rosette stands in while the engine has yet to cut it, as all through its installation. */
  crystal: Crystal | null | undefined;
  dimension: number;
  stones?: number;
}

export function CrystalPicture(props: CrystalProps): JSX.Element {
  const { dimension, stones = 0 } = props;
  const crystal = props.crystal ?? rosette(dimension);
  const [[left, width], [top, height]] = [0, 1].map((way) => {
    const all = crystal.places.map((place) => place[way]!);
    return [Math.min(...all), Math.max(...all) - Math.min(...all)];
  }) as [[number, number], [number, number]];
  const scale = (100 - MARGIN) / Math.max(width, height);
  const places = crystal.places.map(([x, y]): Place => {
    return [50 + scale * (x - left - width / 2), 50 + scale * (y - top - height / 2)];
  });
  const fromMiddle = ([x, y]: Place): number => Math.hypot(x - 50, y - 50);
  const inner = [...places].sort((one, other) => fromMiddle(one) - fromMiddle(other));
  return (
    <Wood>
      {upTo(dimension).map((axis) => (
        <path
          key={axis}
          stroke={`hsl(${(360 * axis) / dimension} 70% 30%)`}
          stroke-width={1.1}
          d={crystal.lines
            .filter((line) => line[2] === axis)
            .map(([from, to]) => segment(places[from]!, places[to]!))
            .join("")}
        />
      ))}
      {props.crystal && (
        <Stones
          places={inner.filter((_, at) => at % 3 === 0).slice(0, stones)}
          radius={scale / 2}
        />
      )}
    </Wood>
  );
}
