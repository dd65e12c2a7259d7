// Texts in both languages, side by side, so that neither can be forgotten.

import type { Language } from "./settings";

export type Texts = Record<string, readonly [english: string, chinese: string]>;
export type Values = Record<string, string | number>;

export function fill(template: string, values: Values = {}): string {
  return template.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}

/** Looks texts up in whichever language is current at the time of the call. */
export function translator<Table extends Texts>(
  table: Table,
  language: () => Language,
): (key: keyof Table, values?: Values) => string {
  return (key, values) => fill(table[key]![language() === "zh" ? 1 : 0], values);
}
