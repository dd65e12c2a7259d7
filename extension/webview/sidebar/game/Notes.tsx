// The variations and the comment at the cursor.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { nodeAt } from "../../../protocol/game";
import type { Branch } from "../../../protocol/wire";
import { call } from "../../bridge";
import { IconButton, StoneDot } from "../../controls";
import { rowLabel, term } from "../../wording";
import { Notice } from "../forms/attempt";
import { Button } from "../forms/fields";
import { PointText } from "./PointText";
import { goTo, type SectionProps } from "./section";
import { text } from "../text";

function Branches(props: SectionProps & { title: string; of: readonly Branch[] }): JSX.Element {
  const { game, attempt, title } = props;
  const [doomed, setDoomed] = useState<number>();
  const act = (method: "gos/promote" | "gos/delete", node: number): void => {
    setDoomed(undefined);
    attempt.start(call(method, { game: game.game, node }));
  };
  const confirm = doomed !== undefined && (
    <>
      <Button primary onClick={() => act("gos/delete", doomed)}>
        {text("delete")}
      </Button>
      <Button onClick={() => setDoomed(undefined)}>{term("cancel")}</Button>
    </>
  );
  return (
    <>
      <h2>{title}</h2>
      <ul class="list" aria-label={title}>
        {props.of.map(({ row, main }) => (
          <li key={row.node} class={row.node === doomed ? "doomed" : undefined}>
            <button
              type="button"
              class="entry"
              aria-current={row.node === game.status.node}
              onClick={() => attempt.start(goTo(game, row))}
            >
              <span class="number">{row.number}</span>
              {row.player && <StoneDot color={row.player} />}
              <PointText label={rowLabel(game, row)} />
              {main && <span class="badge">{text("mainLine")}</span>}
            </button>
            {!main && game.status.canEdit && (
              <IconButton
                icon="arrow-up"
                label={text("promote")}
                onClick={() => act("gos/promote", row.node)}
              />
            )}
            {game.status.canEdit && (
              <IconButton
                icon="trash"
                label={text("deleteVariation")}
                onClick={() => setDoomed(row.node)}
              />
            )}
          </li>
        ))}
      </ul>
      {confirm && (
        <Notice kind="warning" actions={confirm}>
          {text("deleteQuestion")}
        </Notice>
      )}
    </>
  );
}

export function Variations(props: SectionProps): JSX.Element {
  const { siblings, next, node } = props.game.status;
  return (
    <>
      {siblings.length > 1 && (
        <Branches key={`here${node}`} {...props} title={text("variations")} of={siblings} />
      )}
      {next.length > 1 && (
        <Branches key={`next${node}`} {...props} title={text("nextMoves")} of={next} />
      )}
    </>
  );
}

/**
 * Each keystroke goes to the engine at once, so that saving or closing can lose none. While the box
 * has the focus it stays with its move, even if the computer plays on meanwhile.
 */
export function Comment({ game, attempt }: SectionProps): JSX.Element | null {
  const { node, depth, comment, canEdit } = game.status;
  const [kept, setDraft] = useState<{ node: number; depth: number; text: string }>();
  const [left, setLeft] = useState(false);
  // It lapses with its move. Words that could not be saved wait at that move.
  const stands = kept && nodeAt(game, kept.depth) === kept.node && (!left || kept.node === node);
  const draft = stands ? kept : undefined;
  const sent = useRef(Promise.resolve(true));
  const type = (text: string): void => {
    const latest = { node, depth, ...draft, text };
    setDraft(latest);
    setLeft(false);
    sent.current = attempt.run(call("gos/comment", { game: game.game, node: latest.node, text }));
  };
  const leave = async (): Promise<void> => {
    if (await sent.current) setDraft((now) => (now === kept ? undefined : now));
    else setLeft(true);
  };
  const label = text((draft?.node ?? node) ? "comment" : "gameComment");
  const shown = draft?.text ?? comment;
  if (!shown && !canEdit && game.status.company) return null;
  return (
    <textarea
      rows={shown ? 4 : 1}
      aria-label={label}
      placeholder={label}
      readOnly={!canEdit}
      value={shown}
      onInput={(event) => type(event.currentTarget.value)}
      onBlur={() => void leave()}
    />
  );
}
