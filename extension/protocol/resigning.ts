// The question that a host asks before a resignation. Between two people either may resign.

import { hostProblem, ProblemError } from "./problems";
import type { Language } from "./settings";
import { type Texts, translator } from "./text";
import type { Color, Status } from "./wire";

export const RESIGNING = {
  black: ["Black", "黑方"],
  white: ["White", "白方"],
  named: ["{side} ({name})", "{side}（{name}）"],
  question: ["Resign this game as {who}?", "确定{who}认输吗？"],
  whoResigns: ["Who resigns?", "哪一方认输？"],
  resigns: ["{who} Resigns", "{who}认输"],
  resign: ["Resign", "认输"],
} as const satisfies Texts;

export function resignation(
  status: Status | undefined,
  language: Language,
): { question: string; choices: { color: Color; title: string }[] } {
  const say = translator(RESIGNING, () => language);
  if (status?.readOnly) throw new ProblemError(status.readOnly);
  if (!status?.mayResign.length) throw hostProblem("nobody_to_resign");
  const who = (color: Color): string => {
    const [seat, side] = color === 1 ? [status.black, say("black")] : [status.white, say("white")];
    return seat.name ? say("named", { side, name: seat.name }) : side;
  };
  const sides = [...status.mayResign].sort((_, other) => (other === status.toMove ? 1 : -1));
  const alone = sides.length === 1;
  return {
    question: alone ? say("question", { who: who(sides[0]!) }) : say("whoResigns"),
    choices: sides.map((color) => ({
      color,
      title: alone ? say("resign") : say("resigns", { who: who(color) }),
    })),
  };
}
