import { translator } from "../../protocol/text";
import type { Words } from "../../protocol/wire";
import { language } from "../bridge";
import { LEARN } from "../text/learn";

export const say = translator(LEARN, language);

/** A lesson's or a problem's own words. */
export function read(words: Words): string {
  return words[language()];
}
