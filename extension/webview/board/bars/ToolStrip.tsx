// Under the toolbar: the tools that draw marks and set up stones, and whose turn it is.

import type { ComponentChildren, JSX } from "preact";

import type { Color } from "../../../protocol/wire";
import { call } from "../../bridge";
import { Icon, IconButton, isComposing, StoneDot } from "../../controls";
import { colorName, term } from "../../wording";
import { focusBoard } from "../input/focus";
import { type Tool, TOOL_GROUPS } from "../state/tools";
import type { Board } from "../state/useBoard";
import { say } from "../words";

const drawn = (path: string): JSX.Element => (
  <svg viewBox="0 0 16 16" aria-hidden="true">
    <path d={path} />
  </svg>
);

function pictureOf(tool: Tool): ComponentChildren {
  return {
    play: say("tool_play"),
    black: <StoneDot color={1} />,
    white: <StoneDot color={-1} />,
    label: <b>A</b>,
    number: <b>1</b>,
    triangle: drawn("M8 2.5 14 13H2z"),
    square: drawn("M3 3h10v10H3z"),
    circle: drawn("M8 2.5a5.5 5.5 0 1 0 .01 0z"),
    cross: drawn("M3 3l10 10M13 3 3 13"),
    arrow: drawn("M3 13 13 3M6.5 3H13v6.5"),
    line: drawn("M3 13 13 3"),
    erase: <Icon name="eraser" />,
  }[tool];
}

function LabelText({ board: { focus, attend } }: { board: Board }): JSX.Element {
  const press = (event: KeyboardEvent): void => {
    if (isComposing(event) || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    focusBoard();
  };
  return (
    <input
      type="text"
      aria-label={say("labelText")}
      title={say("labelText")}
      placeholder="A, B, C…"
      value={focus.text}
      onInput={({ currentTarget }) => attend({ text: currentTarget.value })}
      onKeyDown={press}
    />
  );
}

export function ToolStrip({ board }: { board: Board }): JSX.Element {
  const { game, tool, look, attend, act } = board;
  const named = { game: game.game };
  const turn = (toMove: Color): JSX.Element => {
    const label = term("toPlay", { color: colorName(toMove) });
    return (
      <button
        type="button"
        class="flat"
        title={label}
        aria-label={label}
        aria-pressed={game.status.toMove === toMove}
        onClick={() =>
          toMove !== game.status.toMove && act(() => call("gos/setTurn", { ...named, toMove }))
        }
      >
        <StoneDot color={toMove} />
      </button>
    );
  };
  return (
    <div class="navigator tools" role="group" aria-label={say("tools")}>
      {TOOL_GROUPS.map((group) => (
        <div key={group[0]} class="actions">
          {group.map((each) => (
            <button
              key={each}
              type="button"
              class="flat"
              title={say(`tool_${each}`)}
              aria-label={say(`tool_${each}`)}
              aria-pressed={each === tool}
              onClick={() => {
                look({ tool: each });
                attend({ anchor: null, choosing: false });
              }}
            >
              {pictureOf(each)}
            </button>
          ))}
        </div>
      ))}
      {tool === "label" && <LabelText board={board} />}
      <div class="actions last">
        <span class="muted">{say("whoseTurn")}</span>
        {turn(1)}
        {turn(-1)}
        <span class="separator" />
        <IconButton
          icon="redo"
          label={say("redo")}
          disabled={!game.status.canRedo}
          onClick={() => act(() => call("gos/redo", named))}
        />
      </div>
    </div>
  );
}
