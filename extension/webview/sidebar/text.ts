import { translator } from "../../protocol/text";
import { language } from "../bridge";
import { SIDEBAR } from "../text/sidebar";

export const text = translator(SIDEBAR, language);
