// Boards that make a good game, each a click away from one against the computer or a friend.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { AppState } from "../../../protocol/messages";
import type { Listing, Point } from "../../../protocol/wire";
import { amity } from "../../company";
import { Icon } from "../../controls";
import { boardName, levelName } from "../../wording";
import { useAttempt } from "../forms/attempt";
import { Button } from "../forms/fields";
import { begin, BLANK, planOf, type Draft, type Mode } from "../create/draft";
import { LevelSelect } from "../players/Opponent";
import { defaultSeat, hasLevels, MATCH_ME, splitWho } from "../players/seats";
import { BoxPicture, CrystalPicture, TorusPicture } from "../create/pictures";
import { text } from "../text";
import { useAnswer } from "../../useAnswer";
import { writeSetting } from "../forms/writes";

interface Starter {
  shape: Point;
  crystal?: number;
  wrap?: Point;
  /** About the length of a game between equals that is played out to a count. */
  moves: number;
  /** For its picture, one base-36 digit a coordinate. */
  stones?: string;
}

const STARTERS: readonly Starter[] = [
  { shape: Array<number>(11).fill(19), crystal: 80, moves: 60 },
  { shape: [9, 9], moves: 60, stones: "26 62 55 33 65 24" },
  { shape: [9, 9], wrap: [0, 1], moves: 70 },
  { shape: [5, 5, 2], moves: 45, stones: "220 221 130 311" },
  { shape: [4, 4, 4], moves: 60, stones: "111 222 212 120" },
  { shape: [3, 3, 3, 3], moves: 80, stones: "1111 1101 1110 0112 2121 1122" },
  { shape: Array<number>(5).fill(9), crystal: 80, moves: 60 },
  { shape: [19, 19], moves: 250, stones: "3f f3 gf 33 25 52 2d ef eg df fe 93 f9 9g" },
];

export const STARTER_BOARDS: Listing["boards"] = STARTERS.map((it) => [
  it.shape,
  it.crystal ?? null,
  it.wrap ?? [],
]);

function draftOf({ shape, crystal = 0, wrap }: Starter): Draft {
  const even = shape.every((side) => side === shape[0]);
  const board = { dimension: shape.length, size: shape[0]!, sides: even ? undefined : shape };
  return { ...BLANK, ...board, crystal, wrap };
}

function StarterCrystal({ app, starter }: { app: AppState; starter: Starter }): JSX.Element {
  const plan = useAnswer(() => planOf(draftOf(starter)), [new Date().getDate(), app.engine.stage]);
  return <CrystalPicture crystal={plan?.crystal} dimension={starter.shape.length} stones={8} />;
}

export function Starters(props: { app: AppState; matched?: readonly string[] }): JSX.Element {
  const { app, matched } = props;
  const seat = defaultSeat(app);
  const [mode, setMode] = useState<Mode>("pve");
  const levelled = mode === "pve" && hasLevels(seat);
  const matching = levelled && seat.level === MATCH_ME;
  const attempt = useAttempt();
  const [starting, setStarting] = useState<Starter>();
  const start = async (starter: Starter): Promise<void> => {
    setStarting(starter);
    await attempt.run(begin(app, { ...draftOf(starter), mode }));
    setStarting(undefined);
  };
  const tile = (starter: Starter, place: number): JSX.Element => {
    const { shape, crystal = null, wrap = [], moves, stones = "" } = starter;
    const name = boardName({ shape, crystal, wrap });
    const points = stones.split(" ").map((word) => [...word].map((digit) => parseInt(digit, 36)));
    return (
      <button
        key={place}
        type="button"
        class="starter"
        title={name}
        disabled={starting && starting !== starter}
        onClick={() => starting ?? void start(starter)}
      >
        {crystal ? (
          <StarterCrystal app={app} starter={starter} />
        ) : wrap.length > 0 ? (
          <TorusPicture />
        ) : (
          <BoxPicture shape={shape} stones={points} />
        )}
        <span class="caption">
          <strong>
            {starting === starter && <Icon name="loading" spin />}
            {crystal ? text("crystalIn", { dimension: shape.length }) : name}
          </strong>
          {place === 0 && <span>{text("crystalPitch")}</span>}
          <span class="hint">{text("usualLength", { moves })}</span>
          {matching && <span class="hint">{matched ? levelName(matched[place]) : "…"}</span>}
        </span>
      </button>
    );
  };
  return (
    <>
      <h2>{text("starters")}</h2>
      <div class="buttons" role="group" aria-label={amity("against")}>
        <Button icon="chip" pressed={mode === "pve"} onClick={() => setMode("pve")}>
          {amity("computer")}
        </Button>
        <Button icon="link" pressed={mode === "friend"} onClick={() => setMode("friend")}>
          {amity("friend")}
        </Button>
      </div>
      <div class="starters" role="group" aria-label={text("starters")}>
        {STARTERS.map(tile)}
      </div>
      {attempt.notice}
      {mode === "pve" && seat.who !== "builtin" && (
        <p class="hint">{`${text("opponent")}: ${splitWho(seat.who)[1] || seat.who}`}</p>
      )}
      {levelled && (
        <LevelSelect
          level={seat.level}
          hint={matching ? text("matchMeHint") : undefined}
          onChange={(level) => attempt.start(writeSetting("difficulty", level))}
        />
      )}
    </>
  );
}
