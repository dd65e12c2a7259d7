export const CHINESE_ERRORS = {};
