// What a slice cannot show: a point's neighbours, a group's liberties, and the groups in atari.

import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { pointText } from "../../../protocol/game";
import { pointLabel } from "../../../protocol/names";
import type { Point } from "../../../protocol/wire";
import { Icon, IconButton, StoneDot } from "../../controls";
import { colorName, formatCount } from "../../wording";
import { AxisStrip } from "./AxisStrip";
import { axisName, range, samePoint } from "../geometry/points";
import { stepsBetween } from "../geometry/topology";
import type { Board } from "../state/useBoard";
import { hintText, libertyCount, say, stoneCount } from "../words";

/** A list shows this many at first, and this many more on each request. */
const PAGE = 22;

interface SectionProps {
  name: "strip" | "group" | "ataris" | "hints";
  aside?: ComponentChildren;
  help?: string;
  children: ComponentChildren;
}

function Section({ name, aside, help, children }: SectionProps): JSX.Element {
  return (
    <section class={`section-${name}`}>
      <h2 title={help}>
        <span>{say(name)}</span>
        {aside}
      </h2>
      {children}
    </section>
  );
}

function Paged<Item>({
  items,
  show,
}: {
  items: readonly Item[];
  show: (item: Item) => JSX.Element;
}): JSX.Element {
  const [limit, setLimit] = useState(PAGE);
  return (
    <>
      {items.slice(0, limit).map(show)}
      {items.length > limit && (
        <button type="button" class="chip" onClick={() => setLimit(limit + 4 * PAGE)}>
          {say("showAll", { count: formatCount(items.length - limit) })}
        </button>
      )}
    </>
  );
}

/** Above 5-D a whole point is too long to read, so it is given by its steps from a stone. */
function chipText({ game, topology }: Board, point: Point, origin: Point): ComponentChildren {
  const moved = range(point.length).filter((axis) => point[axis] !== origin[axis]);
  if (game.crystal || point.length <= 5 || moved.length > 4) return pointLabel(game, point);
  if (moved.length === 0) return <Icon name="circle-filled" />;
  return moved.map((axis) => {
    const steps = topology.offset(origin, point, axis);
    return (
      <span class="step">
        <b>{axisName(axis)}</b>
        {steps > 0 ? "+" : "−"}
        {Math.abs(steps) > 1 && Math.abs(steps)}
      </span>
    );
  });
}

/** Goes to a point, and keeps the stone's group on show from there. */
function visit(board: Board, stone: Point, point: Point): void {
  board.attend({ pinned: stone });
  board.reveal(point);
}

function PointList(props: {
  board: Board;
  stone: Point;
  name: string;
  points: readonly Point[];
}): JSX.Element {
  const { board, stone, name, points } = props;
  const { game } = board;
  const nearestFirst = useMemo(() => {
    const distance = (point: Point): number => stepsBetween(board.topology, point, stone);
    return [...points].sort((one, other) => distance(one) - distance(other));
  }, [points, stone.join()]);
  const away = points.filter((point) => !board.isOnShow(point));

  return (
    <div class="point-list">
      <p>
        {name}
        {away.length > 0 && (
          <span class="muted">{` · ${say("offSlice", { count: away.length })}`}</span>
        )}
      </p>
      <div class="chips">
        <Paged
          items={nearestFirst}
          show={(point) => (
            <button
              type="button"
              class={`chip${board.isOnShow(point) ? "" : " away"}`}
              aria-current={samePoint(point, board.viewpoint.cursor)}
              title={say("goTo", { point: pointLabel(game, point) })}
              aria-label={say("goTo", { point: pointLabel(game, point) })}
              onClick={() => visit(board, stone, point)}
            >
              {chipText(board, point, stone)}
            </button>
          )}
        />
      </div>
    </div>
  );
}

function GroupSection({ board }: { board: Board }): JSX.Element {
  const { game, subject, group, focus, attend } = board;
  const color = subject && game.stones.get(pointText(subject))?.[1];
  if (!subject || !color) {
    return (
      <Section name="group">
        <p class="muted">{say("groupHelp")}</p>
      </Section>
    );
  }
  const pinned = samePoint(subject, focus.pinned);
  const pin = (
    <IconButton
      icon={pinned ? "pinned" : "pin"}
      label={say("unpin")}
      pressed={pinned}
      onClick={() => attend({ pinned: pinned ? null : subject })}
    />
  );
  const list = (name: string, points: readonly Point[]): JSX.Element => (
    <PointList board={board} stone={subject} name={name} points={points} />
  );
  return (
    <Section name="group" aside={pin}>
      <p class="group-name">
        <StoneDot color={color} /> {colorName(color)}{" "}
        <span class="coordinates">{pointLabel(game, subject)}</span>
      </p>
      {group && list(libertyCount(group.liberties.length), group.liberties)}
      {group && group.stones.length > 1 && list(stoneCount(group.stones.length), group.stones)}
    </Section>
  );
}

function AtariSection({ board }: { board: Board }): JSX.Element {
  const { game } = board;
  const { ataris } = game.status;
  return (
    <Section name="ataris" aside={ataris.length > 0 && <span class="badge">{ataris.length}</span>}>
      {ataris.length === 0 && <p class="muted">{say("noAtaris")}</p>}
      <div class="rows">
        <Paged
          items={ataris}
          show={({ color, size, stone, liberty }) => (
            <div class="atari">
              <button
                type="button"
                class="row"
                title={say("goTo", { point: pointLabel(game, stone) })}
                onClick={() => visit(board, stone, stone)}
              >
                <StoneDot color={color} />
                <span class="visually-hidden">{colorName(color)}</span>
                <span class="coordinates">{pointLabel(game, stone)}</span>
                {size > 1 && <span class="muted">{stoneCount(size)}</span>}
              </button>
              <button
                type="button"
                class="chip"
                title={say("lastLiberty", { point: pointLabel(game, liberty) })}
                aria-label={say("lastLiberty", { point: pointLabel(game, liberty) })}
                onClick={() => visit(board, stone, liberty)}
              >
                <Icon name="arrow-small-right" />
                {chipText(board, liberty, stone)}
              </button>
            </div>
          )}
        />
      </div>
    </Section>
  );
}

export function Inspector({ board }: { board: Board }): JSX.Element {
  const { game, viewpoint, focus, pointer } = board;
  const centre = (focus.overBoard && pointer) || viewpoint.cursor;
  return (
    <aside class="inspector">
      {game.shape.length > 0 && (
        <Section
          name="strip"
          help={say("stripHelp")}
          aside={<span class="coordinates">{pointLabel(game, centre)}</span>}
        >
          <AxisStrip board={board} centre={centre} />
        </Section>
      )}
      {game.status.hints.length > 0 && !game.status.retry && (
        <Section name="hints">
          <div class="chips">
            {game.status.hints.map((hint) => (
              <button
                type="button"
                class="chip"
                disabled={!hint.point}
                onPointerEnter={() => board.attend({ preview: hint.point })}
                onPointerLeave={() => board.attend({ preview: null })}
                onClick={() => hint.point && board.reveal(hint.point)}
              >
                {hintText(game, hint)}
              </button>
            ))}
          </div>
        </Section>
      )}
      <AtariSection board={board} />
      <GroupSection board={board} />
    </aside>
  );
}
