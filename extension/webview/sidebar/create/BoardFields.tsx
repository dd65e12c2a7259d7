// The form's first part: which board, whole or a crystal of it.

import type { JSX } from "preact";

import { AXIS_NAMES, type Plan } from "../../../protocol/wire";
import { IconButton } from "../../controls";
import { formatCount } from "../../wording";
import { Notice } from "../forms/attempt";
import { sidesOf, type DraftProps } from "./draft";
import { Button, Checkbox, Select, TextField } from "../forms/fields";
import { CrystalPicture } from "./pictures";
import { text } from "../text";

const MOST_AXES = 11;
const SIDES = numbersFrom(2, 19);
const EACH_AXIS = 0;
const USUAL_CRYSTAL = 80;
// At a move every ten seconds, day and night, this many take about twelve days.
const ENDLESS_POINTS = 100_000;

export function numbersFrom(first: number, last: number): [number, string][] {
  return Array.from({ length: last - first + 1 }, (_, at) => [first + at, String(first + at)]);
}

function WholeBoard({ whole, change }: { whole: Plan } & DraftProps): JSX.Element | null {
  if (whole.points === 1) return <p class="hint">{text("onePoint")}</p>;
  if (whole.contest) return null;
  const crystal = whole.crystals.filter((points) => points <= USUAL_CRYSTAL).at(-1);
  const offer = crystal && (
    <Button icon="sparkle" onClick={() => change({ crystal })}>
      {text("offerCrystal", { count: crystal })}
    </Button>
  );
  return (
    <Notice kind="info" actions={offer}>
      {text(whole.points > ENDLESS_POINTS ? "neverFull" : "noContest")}
    </Notice>
  );
}

function CrystalFields({ plan, draft, change }: { plan: Plan } & DraftProps): JSX.Element {
  return (
    <div class="preview">
      <CrystalPicture crystal={plan.crystal} dimension={plan.choice.dimension} />
      <TextField
        label={text("seed")}
        hint={text(draft.seed?.trim() ? "crystalHint" : "crystalOfTheDay")}
        value={draft.seed ?? ""}
        placeholder={String(plan.choice.boardSeed)}
        onInput={(seed) => change({ seed })}
      >
        <IconButton
          icon="refresh"
          label={text("anotherCrystal")}
          onClick={() => change({ seed: String(Math.floor(Math.random() * 100_000)) })}
        />
      </TextField>
    </div>
  );
}

function WrapFields({ plan, draft, change }: { plan: Plan } & DraftProps): JSX.Element {
  const { wrap = [] } = draft;
  const others = (axis: number): number[] => wrap.filter((other) => other !== axis);
  return (
    <div>
      <div class="wraps">
        <span>{text("wrap")}</span>
        {plan.wrappable.map((axis) => (
          <Checkbox
            key={axis}
            label={AXIS_NAMES[axis]!}
            name={`${text("wrap")} ${AXIS_NAMES[axis]}`}
            checked={wrap.includes(axis)}
            onChange={(on) => change({ wrap: on ? [...others(axis), axis] : others(axis) })}
          />
        ))}
      </div>
      {!!plan.choice.wrap?.length && (
        <p class="hint">{text(draft.dimension === 2 ? "wrapFlatHint" : "wrapHint")}</p>
      )}
    </div>
  );
}

export function BoardFields(props: DraftProps & { plan: Plan | undefined }): JSX.Element {
  const { draft, change, plan } = props;
  const sides = sidesOf(draft);
  const points = plan && text("points", { count: formatCount(plan.points) });
  return (
    <>
      <div class="columns">
        <Select
          label={text("dimension")}
          value={draft.dimension}
          options={numbersFrom(0, MOST_AXES)}
          onChange={(dimension) => change({ dimension })}
        />
        <Select
          label={text("size")}
          value={draft.sides ? EACH_AXIS : draft.size}
          options={[...SIDES, [EACH_AXIS, text("eachAxis")]]}
          onChange={(size) => change(size === EACH_AXIS ? { sides } : { size, sides: undefined })}
        />
      </div>
      {draft.sides && (
        <div class="sides" role="group" aria-label={text("eachAxis")}>
          {sides.map((side, axis) => (
            <Select
              key={axis}
              label={AXIS_NAMES[axis]!}
              value={side}
              options={SIDES}
              onChange={(to) => change({ sides: sides.map((old, at) => (at === axis ? to : old)) })}
            />
          ))}
        </div>
      )}
      {plan && plan.crystals.length > 0 ? (
        <Select
          label={text("board")}
          value={plan.choice.crystal ?? 0}
          options={[
            [0, text("wholeBoard", { points: points! })],
            ...plan.crystals.map((count) => [count, text("crystalOf", { count })] as const),
          ]}
          onChange={(crystal) => change({ crystal })}
        />
      ) : (
        plan?.points !== 1 && <p class="hint">{points}</p>
      )}
      {plan && plan.wrappable.length > 0 && <WrapFields {...props} plan={plan} />}
      {plan?.choice.crystal ? (
        <CrystalFields {...props} plan={plan} />
      ) : (
        plan && <WholeBoard {...props} whole={plan} />
      )}
    </>
  );
}
