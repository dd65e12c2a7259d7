// The form for a new game, or for an empty record.

import type { JSX } from "preact";

import type { AppState } from "../../../protocol/messages";
import type { Listing, Plan } from "../../../protocol/wire";
import { call } from "../../bridge";
import { amity } from "../../company";
import { colorName } from "../../wording";
import { useAttempt } from "../forms/attempt";
import { BoardFields, numbersFrom } from "./BoardFields";
import { begin, modeOf, planOf, sidesOf, type DraftProps, type Mode } from "./draft";
import { Button, Fold, Form, Select, TextField } from "../forms/fields";
import { Opponent } from "../players/Opponent";
import { RareOptions, RulesSelect } from "./RareOptions";
import { defaultSeat, seatSettings } from "../players/seats";
import { text } from "../text";
import { useAnswer } from "../../useAnswer";

type FormProps = DraftProps & { app: AppState };
type PartProps = FormProps & { plan: Plan | undefined };

export function ModeSelect<Offered extends Mode>(props: {
  modes: readonly Offered[];
  mode: Offered;
  onChange: (mode: Offered) => void;
}): JSX.Element {
  const name = (mode: Mode): string => (mode === "friend" ? amity("friendMode") : text(mode));
  return (
    <Select
      label={text("mode")}
      value={props.mode}
      options={props.modes.map((mode) => [mode, name(mode)])}
      onChange={props.onChange}
    />
  );
}

function Computer({ app, draft, change, plan }: PartProps): JSX.Element {
  const boards: Listing["boards"] = [
    [sidesOf(draft), plan?.choice.crystal ?? null, plan?.choice.wrap ?? []],
  ];
  const listed = useAnswer(() => call("gos/summaries", { boards }), [boards, app.engine.stage]);
  return (
    <Opponent
      app={app}
      seat={{ ...defaultSeat(app), ...draft.seat }}
      matched={listed?.matched[0]}
      onChange={(seat) => change({ seat: { ...draft.seat, ...seat } })}
    />
  );
}

const KOMI_HINTS = {
  handicap: "handicapHint",
  custom: "komiHint",
  measured: "measuredKomi",
  estimated: "estimatedKomi",
  unfair: "noFairKomi",
} as const;

function Balance({ draft, change, plan }: PartProps): JSX.Element {
  return (
    <div>
      <div class="columns">
        <TextField
          label={text("komi")}
          value={draft.komi ?? String(plan?.komi ?? "")}
          placeholder={String(plan?.komi ?? "")}
          onInput={(komi) => change({ komi })}
        />
        <Select
          label={text("handicap")}
          value={Math.min(draft.handicap, plan?.maxHandicap ?? 0)}
          options={[[0, text("none")], ...numbersFrom(1, plan?.maxHandicap ?? 0)]}
          onChange={(handicap) => change({ handicap })}
        />
      </div>
      {plan && <p class="hint">{text(KOMI_HINTS[plan.komiBasis], { komi: plan.komi })}</p>}
    </div>
  );
}

export function Create(props: FormProps & { onStarted: () => void }): JSX.Element {
  const { app, draft, change } = props;
  const attempt = useAttempt([{ ...draft, unfolded: null }, seatSettings(app)]);
  const plan = useAnswer(
    () => planOf(draft),
    [
      sidesOf(draft),
      draft.crystal,
      draft.seed,
      draft.wrap,
      draft.handicap,
      draft.rules,
      app.engine.stage,
    ],
  );
  const mode = modeOf(app, draft);
  return (
    <Form onSubmit={() => attempt.start(begin(app, draft).then(props.onStarted))}>
      <BoardFields {...props} plan={plan} />
      {draft.record ? (
        <>
          <RulesSelect {...props} />
          <Balance {...props} plan={plan} />
        </>
      ) : (
        <>
          <ModeSelect
            modes={["pvp", "pve", "friend"]}
            mode={mode}
            onChange={(mode) => change({ mode })}
          />
          {mode === "pve" && <Computer {...props} plan={plan} />}
          {mode !== "pvp" && (
            <Select
              label={mode === "pve" ? text("computerColor") : amity("friendColor")}
              value={draft.computer}
              options={([-1, 1] as const).map((color) => [color, colorName(color)])}
              onChange={(computer) => change({ computer })}
            />
          )}
          <Balance {...props} plan={plan} />
          <Fold
            title={text("moreOptions")}
            open={draft.unfolded ?? false}
            onToggle={(unfolded) => change({ unfolded })}
          >
            <RareOptions {...props} />
          </Fold>
        </>
      )}
      <div class="stack footer">
        {attempt.notice}
        <Button primary busy={attempt.busy} disabled={attempt.busy}>
          {text(draft.record ? "createRecord" : "start")}
        </Button>
      </div>
    </Form>
  );
}
