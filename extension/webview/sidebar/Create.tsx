// The form for a new game.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { shapeText } from "../../protocol/game";
import type { AppState } from "../../protocol/messages";
import type { BoardFacts, Color, NewGame, Seat } from "../../protocol/wire";
import { call } from "../bridge";
import { colorName } from "../wording";
import { Notice, useAttempt } from "./attempt";
import { Button, FolderField, parseNumber, Select, TextField } from "./fields";
import { defaultSeat, lacksModel, Opponent } from "./Opponent";
import { formatCount, text } from "./text";

const SIZES = [3, 5, 7, 9, 11, 13, 15, 17, 19];
const STARTERS = [
  { dimension: 2, size: 9 },
  { dimension: 3, size: 3 },
  { dimension: 3, size: 5 },
  { dimension: 4, size: 3 },
];
// At a move every ten seconds, day and night: about eight hours, and about twelve days.
const LONG_POINTS = 3000;
const ENDLESS_POINTS = 100_000;

const upTo = (last: number): number[] => Array.from({ length: last + 1 }, (_, number) => number);

/** The latest answer to a question that changes as the form is filled in. */
function useAnswer<Answer>(ask: () => Promise<Answer>, inputs: unknown[]): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  useEffect(() => {
    let wanted = true;
    // Whatever is wrong will be said when the game is started.
    ask().then(
      (given) => wanted && setAnswer(given),
      () => undefined,
    );
    return () => void (wanted = false);
  }, inputs);
  return answer;
}

function PointCount({ points }: Pick<BoardFacts, "points">): JSX.Element {
  if (points === 1) return <p class="muted">{text("onePoint")}</p>;
  return (
    <>
      <p class="muted">
        {text("points", { count: formatCount(points) })}
        {points > LONG_POINTS && points <= ENDLESS_POINTS && ` · ${text("longGame")}`}
      </p>
      {points > ENDLESS_POINTS && <Notice kind="info">{text("neverFull")}</Notice>}
    </>
  );
}

export function Create({ app }: { app: AppState }): JSX.Element {
  const [board, setBoard] = useState(STARTERS[0]!);
  const [typedName, setName] = useState<string>();
  const [typedParent, setParent] = useState<string>();
  const [typedKomi, setKomi] = useState<string>();
  const [koRule, setKoRule] = useState<NonNullable<NewGame["koRule"]>>("superko");
  const [wantedHandicap, setHandicap] = useState(0);
  const [mode, setMode] = useState(app.settings.mode);
  const [computer, setComputer] = useState<Color>(-1);
  const [seat, setSeat] = useState<Seat>(defaultSeat(app));
  const [complaint, setComplaint] = useState<"badKomi" | "needModel">();
  const attempt = useAttempt();

  const parent = typedParent ?? app.saveFolder;
  const { stage } = app.engine;
  const suggestName = (): Promise<{ name: string }> => call("gos/freeName", { parent });
  const suggested = useAnswer(suggestName, [parent, stage]);
  const facts = useAnswer(
    () => call("gos/describe", { ...board, handicap: wantedHandicap }),
    [board, wantedHandicap, stage],
  );
  const handicap = Math.min(wantedHandicap, facts?.maxHandicap ?? 0);

  const create = async (komi: number | null): Promise<void> => {
    const name = typedName ?? (await suggestName()).name;
    const seats = mode === "pvp" ? {} : computer === 1 ? { black: seat } : { white: seat };
    const place = { name, parent: parent.trim() || app.saveFolder };
    await call("host/create", { ...board, ...place, komi, koRule, handicap, ...seats });
  };
  const start = (): void => {
    const komi = typedKomi?.trim() ? parseNumber(typedKomi) : null;
    const modelless = mode === "pve" && lacksModel(seat);
    const wrong = Number.isNaN(komi) ? "badKomi" : modelless ? "needModel" : undefined;
    setComplaint(wrong);
    if (wrong) attempt.clear();
    else attempt.start(create(komi));
  };

  return (
    <div class="stack">
      <TextField
        label={text("name")}
        value={typedName ?? suggested?.name ?? ""}
        onInput={setName}
      />
      <FolderField label={text("location")} value={parent} onCommit={setParent} />
      <div class="buttons" role="group" aria-label={text("starters")}>
        {STARTERS.map((starter) => (
          <Button
            pressed={starter.dimension === board.dimension && starter.size === board.size}
            onClick={() => setBoard(starter)}
          >
            {shapeText(Array<number>(starter.dimension).fill(starter.size))}
          </Button>
        ))}
      </div>
      <div class="columns">
        <Select
          label={text("dimension")}
          value={board.dimension}
          options={upTo(11).map((count) => [count, String(count)])}
          onChange={(dimension) => setBoard({ ...board, dimension })}
        />
        <Select
          label={text("size")}
          value={board.size}
          options={SIZES.map((side) => [side, String(side)])}
          onChange={(size) => setBoard({ ...board, size })}
        />
      </div>
      {facts && <PointCount points={facts.points} />}
      <div class="columns">
        <TextField
          label={text("komi")}
          value={typedKomi ?? String(facts?.defaultKomi ?? "")}
          onInput={setKomi}
        />
        <Select
          label={text("handicap")}
          value={handicap}
          options={upTo(facts?.maxHandicap ?? 0).map((n) => [n, n ? String(n) : text("none")])}
          onChange={setHandicap}
        />
      </div>
      <Select
        label={text("koRule")}
        value={koRule}
        options={(["superko", "simple"] as const).map((rule) => [rule, text(rule)])}
        onChange={setKoRule}
      />
      <ModeSelect mode={mode} onChange={setMode} />
      {mode === "pve" && (
        <>
          <Select
            label={text("computerColor")}
            value={computer}
            options={([-1, 1] as const).map((color) => [color, colorName(color)])}
            onChange={setComputer}
          />
          <Opponent app={app} seat={seat} onChange={(change) => setSeat({ ...seat, ...change })} />
        </>
      )}
      <div class="stack footer">
        {complaint && <Notice kind="error">{text(complaint)}</Notice>}
        {attempt.notice}
        <Button primary busy={attempt.busy} disabled={attempt.busy} onClick={start}>
          {text("start")}
        </Button>
      </div>
    </div>
  );
}

type Mode = AppState["settings"]["mode"];

export function ModeSelect(props: { mode: Mode; onChange: (mode: Mode) => void }): JSX.Element {
  return (
    <Select
      label={text("mode")}
      value={props.mode}
      options={(["pvp", "pve"] as const).map((mode) => [mode, text(mode)])}
      onChange={props.onChange}
    />
  );
}
