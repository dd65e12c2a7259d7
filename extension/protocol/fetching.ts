// What a host says while it gets KataGo.

import type { Texts } from "./text";

export const FETCHING = {
  getKataGo: [
    "KataGo is a free Go program of professional strength. GOs downloads about {downloadMb} MB from conda-forge, which takes {diskMb} MB in {folder}.",
    "KataGo 是具有职业水平的免费围棋程序。GOs 将从 conda-forge 下载约 {downloadMb} MB，在 {folder} 占用 {diskMb} MB。",
  ],
  download: ["Download", "下载"],
  waiting: ["waiting for another window…", "正在等待另一个窗口…"],
  finding: ["looking for it…", "正在查找…"],
  downloading: ["downloading, {percent}%", "正在下载，{percent}%"],
  timing: ["choosing a network for this machine…", "正在为本机选择网络…"],
} as const satisfies Texts;
