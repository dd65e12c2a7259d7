// The count of a finished game, as a sum.

import type { JSX } from "preact";

import type { Game } from "../../../protocol/game";
import { StoneDot } from "../../controls";
import { colorName, formatCount, outcomeText } from "../../wording";
import { text } from "../text";

const TERMS = ["stones", "territory", "prisoners", "komi", "compensation", "total"] as const;

export function Count({ game }: { game: Game }): JSX.Element | null {
  const { counting, phase, working } = game.status;
  if (!counting) return null;
  const { sum, dead, outcome, forced } = counting;
  // A term that the rules do not count is null. Compensation is worth a line only with a handicap.
  const terms = TERMS.map((name) => [name, sum.black[name], sum.white[name]] as const).filter(
    ([name, ...figures]) =>
      figures.some((figure) => (name === "compensation" ? figure : figure !== null)),
  );
  return (
    <div class={`count${working === "dead" ? " unsettled" : ""}`}>
      <table class="figures" aria-label={text("count")}>
        <tbody>
          <tr>
            <td class="muted">{text("deadStones", { count: formatCount(dead.length) })}</td>
            {([1, -1] as const).map((color) => (
              <th key={color}>
                <StoneDot color={color} /> {colorName(color)}
              </th>
            ))}
          </tr>
          {terms.map(([name, ...figures]) => (
            <tr key={name} class={name}>
              <td>{text(name)}</td>
              {figures.map((figure) => (
                <td>{figure !== null && formatCount(figure)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {forced.length > 0 && <p class="hint">{text("forced", { count: forced.length })}</p>}
      {phase === "scoring" && <strong>{outcomeText(outcome)}</strong>}
    </div>
  );
}
