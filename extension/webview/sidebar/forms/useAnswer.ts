import { useEffect, useState } from "preact/hooks";

/**
 * The latest answer to a question that changes with `inputs`. It is for what is only shown: an
 * action asks again, and reports what is wrong.
 */
export function useAnswer<Answer>(
  ask: () => Promise<Answer>,
  inputs: unknown[],
): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  useEffect(() => {
    let wanted = true;
    ask().then(
      (given) => wanted && setAnswer(given),
      () => undefined,
    );
    return () => void (wanted = false);
  }, [JSON.stringify(inputs)]);
  return answer;
}
