// The board panel: the webview that shows a game, from a folder or an SGF file.

import "./base.css";
import "./board/styles/frame.css";
import "./board/styles/navigator.css";
import "./board/styles/inspector.css";
import "./board/styles/review.css";
import "./board/styles/footer.css";
import "./board/styles/overlays.css";

import { type JSX, render } from "preact";

import { isVeiled } from "../protocol/game";
import { problemText } from "../protocol/problems";
import { connect, language, useShared } from "./bridge";
import { Icon, keepUndoInTextBoxes } from "./controls";
import { Veiled } from "./learn/Veiled";
import { Refusal } from "./Refusal";
import { identity } from "./board/geometry/viewpoint";
import { Panel } from "./board/Panel";
import { say } from "./board/words";

function App(): JSX.Element | null {
  const { app, game, refusal } = useShared();
  if (!app) return null;
  if (game && isVeiled(game)) return <Veiled key={game.game} app={app} game={game} />;
  // The key gives each game a new panel, so that nothing of one lingers in the next.
  if (game) return <Panel key={identity(game)} game={game} settings={app.settings} />;
  if (refusal && app.engine.stage === "ready") return <Refusal {...refusal} />;
  const problem = app.engine.stage === "failed" && app.engine.problem;
  return (
    <p class="waiting muted" role="status">
      <Icon name={problem ? "warning" : "loading"} spin={!problem} />
      {problem ? problemText(problem, language()) : say("opening")}
    </p>
  );
}

render(<App />, document.getElementById("root")!);
keepUndoInTextBoxes();
connect();
