import type { JSX } from "preact";

import type { Settings } from "../../../protocol/settings";
import { call, hostIs } from "../../bridge";
import { IconButton } from "../../controls";
import { boardName } from "../../wording";
import { analyseLive } from "../input/clicks";
import { navigatedAxes, viewsFor } from "../geometry/viewpoint";
import type { Board } from "../state/useBoard";
import { say } from "../words";

function Tabs({ board: { game, viewpoint, look } }: { board: Board }): JSX.Element {
  return (
    <div class="tabs" role="tablist" aria-label={say("views")}>
      {viewsFor(game).map((view) => (
        <button
          key={view}
          type="button"
          role="tab"
          data-view={view}
          aria-selected={view === viewpoint.view}
          onClick={() => look({ view })}
        >
          {say(view)}
        </button>
      ))}
    </div>
  );
}

function Title({ board: { game, send } }: { board: Board }): JSX.Element {
  if (game.titles.length < 2) {
    return (
      <span class="title muted">
        <span>{`${game.name} · ${boardName(game)}`}</span>
      </span>
    );
  }
  return (
    <span class="title picker">
      <select
        aria-label={say("pickGame")}
        value={game.index}
        onChange={({ currentTarget: { selectedIndex: index } }) =>
          send(call("host/select", { game: game.game, index }))
        }
      >
        {game.titles.map((title, index) => (
          <option key={index} value={index}>
            {title === `#${index + 1}` ? title : `${index + 1}. ${title}`}
          </option>
        ))}
      </select>
    </span>
  );
}

function Analysis({ board }: { board: Board }): JSX.Element {
  const { game, focus, attend } = board;
  const live = game.status.analysingLive;
  const confined = live && game.status.region !== null;
  return (
    <>
      <IconButton
        icon="pulse"
        label={say("live")}
        pressed={live}
        onClick={() => analyseLive(board, !live, null)}
      />
      <IconButton
        icon="screen-full"
        label={say("region")}
        pressed={focus.choosing || confined}
        onClick={() =>
          confined && !focus.choosing
            ? analyseLive(board, true, null)
            : attend({ choosing: !focus.choosing, anchor: null })
        }
      />
    </>
  );
}

export function Toolbar({ board }: { board: Board }): JSX.Element {
  const { game, settings, viewpoint, focus, look, attend, send } = board;
  const sliced = navigatedAxes(viewpoint).length > 0;
  const flat = viewpoint.view === "2d" || viewpoint.view === "overview";
  const setting = (key: keyof Settings): { pressed: boolean; onClick: () => void } => ({
    pressed: Boolean(settings[key]),
    onClick: () => send(call("host/setSetting", { key, value: !settings[key] })),
  });
  return (
    <header class="toolbar">
      <Tabs board={board} />
      <Title board={board} />
      <div class="actions">
        {!hostIs("guest") && (
          <>
            <IconButton
              icon="edit"
              label={say("tools")}
              pressed={board.tool !== null}
              disabled={!game.status.canEdit}
              onClick={() => look({ tool: board.tool ? null : "play" })}
            />
            {game.contest && game.status.mayAnalyse && <Analysis board={board} />}
            <span class="separator" />
          </>
        )}
        <IconButton icon="list-ordered" label={say("moveNumbers")} {...setting("moveNumbers")} />
        {sliced && (
          <IconButton icon="target" label={say("follow")} {...setting("followLastMove")} />
        )}
        {sliced && flat && (
          <IconButton
            icon="type-hierarchy"
            label={say("satellites")}
            pressed={viewpoint.satellites}
            onClick={() => look({ satellites: !viewpoint.satellites })}
          />
        )}
        <IconButton
          icon="inspect"
          label={say("inspector")}
          pressed={viewpoint.inspector}
          onClick={() => look({ inspector: !viewpoint.inspector })}
        />
        <span class="separator" />
        <IconButton
          icon={settings.sound ? "unmute" : "mute"}
          label={say(settings.sound ? "mute" : "unmute")}
          onClick={setting("sound").onClick}
        />
        {!hostIs("guest") && (
          <IconButton icon="export" label={say("exportSvg")} onClick={board.exportSvg} />
        )}
        <IconButton
          icon="record-keys"
          label={say("keys")}
          onClick={() => attend({ help: !focus.help })}
        />
        {hostIs("editor") && (
          <IconButton
            icon="layout-sidebar-left"
            label={say("showSidebar")}
            onClick={() => send(call("host/showSidebar", null))}
          />
        )}
      </div>
    </header>
  );
}
