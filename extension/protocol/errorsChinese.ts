// The engine's errors in Chinese, by code. The English comes with each error.

import { ANALYSIS_ERRORS } from "./chinese/analysis";
import { FRIENDS_ERRORS } from "./chinese/friends";
import { LESSONS_ERRORS } from "./chinese/lessons";
import { LIBRARY_ERRORS } from "./chinese/library";
import { PLAYERS_ERRORS } from "./chinese/players";
import { RULES_ERRORS } from "./chinese/rules";
import { SESSION_ERRORS } from "./chinese/session";
import { STORAGE_ERRORS } from "./chinese/storage";

export const CHINESE_ERRORS: Partial<Record<string, string>> = {
  ...ANALYSIS_ERRORS,
  ...FRIENDS_ERRORS,
  ...LESSONS_ERRORS,
  ...LIBRARY_ERRORS,
  ...PLAYERS_ERRORS,
  ...RULES_ERRORS,
  ...SESSION_ERRORS,
  ...STORAGE_ERRORS,
};
