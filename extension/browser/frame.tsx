// The second host: a frame for the editor's pages, for `gos web` and for a friend's link.

import "../webview/base.css";
import "./theme.css";
import "./touch.css";
import "./frame.css";

import { type JSX, render } from "preact";

import { problemText } from "../protocol/problems";
import { handlers } from "./calls";
import { Asking, Welcome } from "./dialogs";
import type { PaneName } from "./pane";
import { Shell } from "./shell";

const shell = new Shell(handlers);
const { say } = shell;

function Banner(props: { words: string; action?: [string, () => void] | false }): JSX.Element {
  return (
    <p class="banner" role="alert">
      <span>{props.words}</span>
      {props.action && (
        <button type="button" onClick={props.action[1]}>
          {props.action[0]}
        </button>
      )}
    </p>
  );
}

function Banners(): JSX.Element {
  const { lost, failure, progress } = shell.sight;
  const cause = lost ? problemText(lost.why, shell.app.language) : "";
  return (
    <div class="banners">
      {lost && (
        <Banner
          words={lost.final ? cause : say("retrying", { cause })}
          action={lost.final && [say("retry"), () => location.reload()]}
        />
      )}
      {failure && (
        <Banner
          words={problemText(failure, shell.app.language)}
          action={[say("dismiss"), () => shell.see({ failure: undefined })]}
        />
      )}
      {progress && <Banner words={progress.words} action={[say("cancel"), progress.cancel]} />}
    </div>
  );
}

function Frame(): JSX.Element {
  const { entered, game, front, main, learning, question, welcome, lost } = shell.sight;
  if (!entered) return lost ? <Banners /> : <p class="empty">{say("connecting")}</p>;
  const titles = {
    sidebar: say(shell.owner ? "sidebar" : "guestSidebar"),
    board: shell.owner && game ? game.name : say("board"),
    learn: say("learn"),
  };
  const open = { sidebar: true, board: !!game, learn: !!learning };
  const names = (Object.keys(open) as PaneName[]).filter((name) => open[name]);
  const states = (name: PaneName): string =>
    [name, name === front && "front", name === main && "main"].filter(Boolean).join(" ");
  return (
    <>
      <nav>
        {names.map((name) => (
          <button key={name} type="button" class={states(name)} onClick={() => shell.show(name)}>
            {titles[name]}
          </button>
        ))}
        {!shell.owner && (
          <button type="button" class="rules" onClick={() => shell.see({ welcome: "again" })}>
            {say("rules")}
          </button>
        )}
      </nav>
      {!open[main] && <p class="empty">{say("pick")}</p>}
      {names.map((name) => (
        <iframe
          key={name}
          ref={shell.panes[name].attach}
          class={states(name)}
          title={titles[name]}
          src={`${name}.html`}
        />
      ))}
      <Banners />
      {question && <Asking key={question.words} shell={shell} question={question} />}
      {welcome && game && <Welcome shell={shell} />}
    </>
  );
}

shell.onChange = (): void => {
  const { game } = shell.sight;
  const { company, gameToMove } = game?.status ?? {};
  const awaited = gameToMove && company?.side.includes(gameToMove);
  document.title = [awaited && say("yourMove"), game?.name, "GOs"].filter(Boolean).join(" · ");
  document.documentElement.lang = shell.app.language === "zh" ? "zh-CN" : "en";
  render(<Frame />, document.getElementById("root")!);
};
shell.onChange();
shell.socket.connect();
