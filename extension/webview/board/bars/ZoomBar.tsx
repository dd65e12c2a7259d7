import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { IconButton, isComposing } from "../../controls";
import { focusBoard } from "../input/focus";
import { fitted, HOME_ANGLES, withCamera } from "../geometry/viewpoint";
import { FITTED, parseZoom, zoomStep } from "../geometry/zoom";
import type { Board } from "../state/useBoard";
import { zoomTo } from "../input/useKeys";
import { say } from "../words";

export function ZoomBar({ board }: { board: Board }): JSX.Element {
  const { viewpoint, layout, look } = board;
  const [typed, setTyped] = useState<string | null>(null);
  const veiled = Boolean(board.game.status.visible?.length);
  const step = (direction: 1 | -1): { disabled: boolean; onClick: () => void } => {
    const to = zoomStep(layout.zoom, direction);
    return { disabled: to === layout.zoom, onClick: () => zoomTo(board, to) };
  };
  const apply = (): void => {
    const zoom = parseZoom(typed ?? "");
    if (zoom !== null) zoomTo(board, zoom);
    setTyped(null);
  };
  const press = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    if (event.key === "Escape") setTyped(null);
    if (event.key !== "Enter") return;
    // Or the board would take this Enter as well.
    event.preventDefault();
    focusBoard();
  };
  return (
    <div class="zoom-bar" role="group" aria-label={say("zoom")}>
      {viewpoint.view === "3d" && (
        <IconButton icon="discard" label={say("resetRotation")} onClick={() => look(HOME_ANGLES)} />
      )}
      {(veiled || (board.game.crystal && viewpoint.view !== "crystal")) && (
        <IconButton
          icon="eye"
          label={say(veiled ? "wholeBoard" : "aroundCrystal")}
          pressed={viewpoint.whole}
          onClick={() => look({ whole: !viewpoint.whole })}
        />
      )}
      <IconButton icon="zoom-out" label={say("zoomOut")} {...step(-1)} />
      <input
        type="text"
        inputMode="numeric"
        aria-label={say("zoom")}
        value={typed ?? `${Math.round(layout.zoom)}%`}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onBlur={apply}
        onKeyDown={press}
      />
      <IconButton icon="zoom-in" label={say("zoomIn")} {...step(1)} />
      <button
        type="button"
        class="flat"
        title={say(board.game.wrap.length ? "fitAndUnroll" : "fitHelp")}
        onClick={() => look(fitted(viewpoint))}
      >
        {say("fit")}
      </button>
      <button
        type="button"
        class="flat"
        title={say("actualSize")}
        onClick={() => look(withCamera(viewpoint, { ...FITTED, zoom: 100 }))}
      >
        1:1
      </button>
    </div>
  );
}
