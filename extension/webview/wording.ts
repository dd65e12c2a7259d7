// Game facts put into words, in the current language.

import { pointText } from "../protocol/game";
import { problemOf, problemText } from "../protocol/problems";
import { LEVELS } from "../protocol/settings";
import { translator } from "../protocol/text";
import type { Color, Row } from "../protocol/wire";
import { language } from "./bridge";
import { TERMS } from "./text/terms";

export const term = translator(TERMS, language);

export function colorName(color: Color): string {
  return term(color === 1 ? "black" : "white");
}

/** The built-in levels are translated. Any other name is shown as it is. */
export function playerName(name: string): string {
  const level = LEVELS.find((each) => TERMS[each][0] === name);
  return level ? term(level) : name;
}

/** A row's point, or else what happened in it. */
export function rowText(row: Row): string {
  if (row.kind === "play") return pointText(row.point ?? []);
  return term(row.kind === "resign" ? "resigned" : row.kind);
}

/** From SGF's form: B+3.5, W+R, 0. Anything else is an imported record's own wording. */
export function resultText(result: string): string {
  if (/^(0|draw|jigo)$/i.test(result)) return term("draw");
  const [, winner, how] = /^([BW])\+(R|Resign|T|Time|[\d.]*)$/i.exec(result) ?? [];
  if (winner === undefined || how === undefined) return result;
  const color = colorName(winner.toUpperCase() === "B" ? 1 : -1);
  if (/^r/i.test(how)) return term("winsByResignation", { color });
  if (/^t/i.test(how)) return term("winsOnTime", { color });
  return how ? term("winsBy", { color, margin: how }) : term("wins", { color });
}

export function errorText(error: unknown): string {
  return problemText(problemOf(error), language());
}

/** The position had already changed, as after a double click: nothing that needs saying. */
export function isStale(error: unknown): boolean {
  return problemOf(error).code === "stale";
}
