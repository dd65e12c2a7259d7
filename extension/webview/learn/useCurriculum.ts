import { useEffect, useState } from "preact/hooks";

import type { AppState } from "../../protocol/messages";
import type { Curriculum } from "../../protocol/wire";
import { call } from "../bridge";

/** Asked for again whenever the host has news, as it has after each exercise. */
export function useCurriculum(app: AppState): { curriculum?: Curriculum; error?: unknown } {
  const [known, setKnown] = useState<ReturnType<typeof useCurriculum>>({});
  useEffect(() => {
    if (app.engine.stage !== "ready") return;
    let wanted = true;
    call("gos/curriculum", {}).then(
      (curriculum) => wanted && setKnown({ curriculum }),
      (error: unknown) => wanted && setKnown({ error }),
    );
    return () => void (wanted = false);
  }, [app]);
  return known;
}
