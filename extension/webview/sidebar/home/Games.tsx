// The player's games, and their record against the ladder.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { AppState } from "../../../protocol/messages";
import { problemText } from "../../../protocol/problems";
import type { Standing, Summary } from "../../../protocol/wire";
import { call } from "../../bridge";
import { IconButton } from "../../controls";
import { boardName, formatCount, levelName, outcomeText, seatName } from "../../wording";
import { useAttempt } from "../forms/attempt";
import { Button } from "../forms/fields";
import { text } from "../text";

const FIRST_SHOWN = 6;
const LATEST = 3;

/** A line of the list. One that is `missing` can only be forgotten. */
interface Listing {
  path: string;
  name: string;
  board: string;
  /** How it stands, or what is wrong with it. */
  state: string;
  players?: string;
  date?: string;
  damage?: string;
  missing?: boolean;
}

function listingOf(game: Summary, { language }: AppState): Listing {
  const { path, name, outcome, problem, moves } = game;
  if (problem) {
    return {
      path,
      name,
      board: "",
      state: text("damaged"),
      damage: problemText(problem, language),
    };
  }
  return {
    ...{ path, name, board: boardName(game) },
    state: outcome ? outcomeText(outcome) : text("unfinished", { moves: formatCount(moves) }),
    players: `${seatName(game.black, 1)} – ${seatName(game.white, -1)}`,
    date: new Date(game.playedAt).toLocaleDateString(language, { dateStyle: "medium" }),
  };
}

/** Until the engine has read the folders, the host's list of those last opened stands in. */
function listings(app: AppState, games: readonly Summary[] | undefined): Listing[] {
  const unread = app.recent
    .filter(({ missing, record }) => missing || record || !games)
    .map(({ path, name, missing }) => {
      return { path, name, missing, board: "", state: missing ? text("missing") : path };
    });
  // A record has no date to be sorted by, so the latest opened go first.
  const latest = app.recent.slice(0, LATEST).flatMap(({ path, record }) => (record ? [path] : []));
  return [
    ...unread.filter(({ path }) => latest.includes(path)),
    ...(games ?? []).map((game) => listingOf(game, app)),
    ...unread.filter(({ path }) => !latest.includes(path)),
  ];
}

export function Games(props: { app: AppState; games?: readonly Summary[] }): JSX.Element {
  const attempt = useAttempt();
  const [sought, setSought] = useState("");
  const [unfolded, setUnfolded] = useState(false);
  const all = listings(props.app, props.games);
  const words = sought.toLowerCase().split(/\s+/);
  const found = all.filter(({ name, board, state, players, date }) => {
    const told = [name, board, board.replaceAll("×", "x"), state, players, date].join(" ");
    return words.every((word) => told.toLowerCase().includes(word));
  });
  const shown = unfolded ? found : found.slice(0, FIRST_SHOWN);
  return (
    <>
      <h2>{text("games")}</h2>
      {all.length === 0 && <p class="muted">{text("noGames")}</p>}
      {(all.length > FIRST_SHOWN || sought) && (
        <input
          type="search"
          aria-label={text("findGame")}
          placeholder={text("findGame")}
          value={sought}
          onInput={(event) => setSought(event.currentTarget.value)}
        />
      )}
      {all.length > 0 && found.length === 0 && <p class="muted">{text("noneFound")}</p>}
      {attempt.notice}
      <ul class="list" aria-label={text("games")}>
        {shown.map(({ path, name, board, state, players, date, damage, missing }) => (
          <li key={path} class={missing || damage ? "missing" : undefined}>
            <button
              type="button"
              class="entry stacked"
              title={`${path}\n${damage ?? state}`}
              disabled={missing}
              onClick={(event) => event.detail < 2 && attempt.start(call("host/open", { path }))}
            >
              <span class="row">
                <span class="clipped grow">{name}</span>
                {board && <span class="badge">{board}</span>}
              </span>
              {players && (
                <span class="row hint">
                  <span class="clipped grow">{players}</span>
                  {date}
                </span>
              )}
              <span class="clipped hint">{state}</span>
            </button>
            {missing && (
              <IconButton
                icon="close"
                label={text("forget", { name })}
                onClick={() => attempt.start(call("host/forget", { path }))}
              />
            )}
          </li>
        ))}
      </ul>
      {shown.length < found.length && (
        <Button onClick={() => setUnfolded(true)}>
          {text("showAll", { count: formatCount(found.length) })}
        </Button>
      )}
    </>
  );
}

export function Wins({ standings }: { standings: readonly Standing[] }): JSX.Element | null {
  const labels = standings.map(boardName);
  if (standings.length === 0) return null;
  return (
    <>
      <h2>{text("record")}</h2>
      <table class="figures wins" aria-label={text("record")}>
        {[...new Set(labels)].map((label) => (
          <tbody>
            <tr>
              <th>{label}</th>
              <th class="muted">{text("won")}</th>
              <th class="muted">{text("lost")}</th>
            </tr>
            {standings
              .filter((_, at) => labels[at] === label)
              .map((standing) => (
                <tr>
                  <td>{opposition(standing)}</td>
                  <td>{standing.won}</td>
                  <td>{standing.lost}</td>
                </tr>
              ))}
          </tbody>
        ))}
      </table>
    </>
  );
}

function opposition({ level, handicap }: Standing): string {
  const terms = { level: levelName(level), count: Math.abs(handicap) };
  return handicap ? text(handicap > 0 ? "stonesTaken" : "stonesGiven", terms) : terms.level;
}
