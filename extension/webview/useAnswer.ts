import { useEffect, useState } from "preact/hooks";

/**
 * The latest answer to a question that changes with `inputs`. It is for what is only shown: an
 * action asks again, and reports what is wrong. With `pause` it is asked again and again, in a
 * small share of the time.
 */
export function useAnswer<Answer>(
  ask: () => Promise<Answer>,
  inputs: unknown[],
  pause?: number,
): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  useEffect(() => {
    let wanted = true;
    const poll = async (): Promise<void> => {
      const began = Date.now();
      const given = await ask().catch(() => undefined);
      if (wanted && given !== undefined) setAnswer(given);
      if (pause)
        setTimeout(
          () => void (wanted && poll()),
          pause * Math.min(1 + (Date.now() - began) / 100, 10),
        );
    };
    void poll();
    return () => void (wanted = false);
  }, [JSON.stringify(inputs)]);
  return answer;
}
