// The tools that edit a record.

export const TOOL_GROUPS = [
  ["play"],
  ["black", "white"],
  ["label", "number", "triangle", "square", "circle", "cross", "arrow", "line"],
  ["erase"],
] as const;
export type Tool = (typeof TOOL_GROUPS)[number][number];

/** It runs from one point to another. */
export function spans(tool: Tool | null): tool is "arrow" | "line" {
  return tool === "arrow" || tool === "line";
}
