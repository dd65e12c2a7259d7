// The answers to the pages' calls, in a browser. The engine decides which of them a guest may make.

import { CancellationTokenSource } from "vscode-jsonrpc";

import { type Handlers, type HostCalls, passing } from "../protocol/messages";
import { hostProblem } from "../protocol/problems";
import { resignation } from "../protocol/resigning";
import type { Snapshot } from "../protocol/wire";
import { keep, kept } from "./kept";
import type { Shell } from "./shell";

const RECORDS = ".sgf,.mgt,.gib,.ngf,.ugf,.ugi,.json";
const MOST_BYTES = 64 << 20;
const ENCODINGS = ["utf-8", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1252", "cp1251"];

function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function exportGame(shell: Shell, asked: HostCalls["host/export"]["params"]): Promise<void> {
  const stem = shell.sight.game!.name.replace(/\.\w{3}$/, "");
  const path = `${stem}${asked.review ? "-review" : ""}.${asked.format}`;
  if (!shell.owner) return download(path, (await shell.socket.request("gos/sgf", asked)).text);
  const { text } = await shell.socket.request("gos/download", { ...asked, path });
  download(
    path,
    Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)),
  );
}

async function openUpload(shell: Shell, name: string, content: Blob): Promise<void> {
  if (content.size > MOST_BYTES) throw hostProblem("too_large", { name });
  const path = await shell.upload(name, content);
  if (!/\.json$/i.test(name)) return shell.open({ path, solve: true });
  await shell.take(await shell.socket.request("gos/openPosition", { path }));
}

async function getKataGo(shell: Shell): Promise<boolean> {
  const { socket, say } = shell;
  const { installed, ...facts } = await socket.request("gos/kataGo", {});
  const question = { words: say("getKataGo", facts), choices: [say("download")] };
  if (!installed && !(await shell.ask(question))) return false;
  const source = new CancellationTokenSource();
  const cancel = (): void => source.cancel();
  shell.onProgress = ({ stage, fraction }) => {
    const words = `KataGo: ${say(stage, { percent: Math.floor(100 * fraction) })}`;
    shell.see({ progress: { words, cancel } });
  };
  shell.onProgress({ stage: "finding", fraction: 0 });
  try {
    await socket.request("gos/getKataGo", {}, source.token);
  } catch (error) {
    if (!source.token.isCancellationRequested) throw error;
  } finally {
    shell.onProgress = undefined;
    shell.see({ progress: undefined });
  }
  return !source.token.isCancellationRequested;
}

export function handlers(shell: Shell): Handlers {
  const { request } = shell.socket;
  const { say, panes } = shell;
  const begin = (snapshot: Snapshot): Promise<void> => {
    keep("localStorage", `view ${snapshot.game}`, null);
    return shell.take(snapshot);
  };
  const editorOnly = (): never => {
    throw hostProblem("editor_only");
  };
  return {
    ...passing(request),
    "gos/studyAct": async (params) => {
      const exercise = await request("gos/studyAct", params);
      if (params.act === "play" && exercise.verdict !== "open") shell.tellApp();
      return exercise;
    },
    "host/setSetting": ({ key, value }) => shell.set(key, value),
    "host/create": (game) => request("gos/create", game).then(begin),
    "host/sequel": (sequel) => request("gos/sequel", sequel).then(begin),
    "host/open": async (given) => {
      const asking = { words: say("whichFolder"), choices: [say("open")], typed: "" };
      const path = given.path ?? (await shell.ask(asking))?.[1];
      if (path) await shell.open({ path, resume: true, solve: true });
    },
    "host/openSgf": () => {
      const input = Object.assign(document.createElement("input"), { type: "file" });
      input.accept = RECORDS;
      input.onchange = () => {
        const file = input.files?.[0];
        if (file) openUpload(shell, file.name, file).catch(shell.fail);
      };
      input.click();
    },
    "host/newRecord": async (record) =>
      openUpload(shell, "Record.sgf", new Blob([(await request("gos/newRecord", record)).text])),
    "host/pasteSgf": async () => {
      const text = await navigator.clipboard.readText();
      if (!text.includes("(")) throw hostProblem("nothing_to_paste");
      await openUpload(shell, "Pasted.sgf", new Blob([text]));
    },
    "host/copy": ({ text }) => navigator.clipboard.writeText(text),
    "host/copySgf": async (ref) =>
      navigator.clipboard.writeText((await request("gos/sgf", ref)).text),
    "host/reopenWithEncoding": async ({ game }) => {
      const picked = await shell.ask({ words: say("whichEncoding"), choices: ENCODINGS });
      if (picked) await shell.open({ path: game, encoding: ENCODINGS[picked[0]] });
    },
    "host/forget": ({ path }) =>
      shell.store(({ recent }) => ({ recent: recent?.filter((it) => it.path !== path) })),
    "host/close": ({ game }) => shell.close(game),
    "host/retryMistakes": async ({ game }) => {
      await request("gos/retry", { game, step: "begin" });
      shell.show("board");
    },
    "host/resign": async ({ game }) => {
      const { question, choices } = resignation(shell.sight.game?.status, shell.app.language);
      const picked = await shell.ask({ words: question, choices: choices.map((it) => it.title) });
      if (picked) await request("gos/resign", { game, color: choices[picked[0]]!.color });
    },
    "host/keepView": ({ game, view }) => keep("localStorage", `view ${game}`, view),
    "host/keptView": ({ game }) => kept("localStorage", `view ${game}`) ?? null,
    "host/select": async (selection) => void (await request("gos/select", selection)),
    "host/export": (asked) => exportGame(shell, asked),
    "host/tellBoard": ({ command }) => {
      if (command.name === "focus") shell.show("board");
      else if (command.name !== "preview") shell.see({ front: "board", main: "board" });
      panes.board.tell({ type: "board", command });
    },
    "host/learn": ({ syllabus }) => {
      shell.show("learn");
      panes.learn.tell({ type: "learn", syllabus });
    },
    "host/showSidebar": () => shell.show("sidebar"),
    "host/models": async (ref) => [...(await request("gos/models", ref)).models],
    "host/testModel": async (ref) => void (await request("gos/testModel", ref)),
    "host/getKataGo": () => getKataGo(shell),
    "host/browse": editorOnly,
    "host/beginRecord": editorOnly,
    "host/openAsText": editorOnly,
    "host/setKey": editorOnly,
    "host/removeKey": editorOnly,
    "host/retry": editorOnly,
    "host/showLog": editorOnly,
  };
}
