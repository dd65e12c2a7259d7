"""Generate the games that the 2-D network learns from, each position labelled by KataGo.

    python -m benchmarks.network_games KATAGO MODEL FOLDER --size 9 --minutes 10 --seed 1

Moves are drawn from KataGo's raw policy, with some poor ones mixed in, because a search and a
human opponent both lead to positions that good play never reaches.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
_CONFIG = """logToStderr=false
logAllGTPCommunication=false
logSearchInfo=false
rules=chinese
numSearchThreads=1
maxVisits=1
ponderingEnabled=false
allowResignation=false
resignThreshold=-1
nnCacheSizePowerOfTwo=10
defaultBoardSize={size}
"""


class Teacher:
    def __init__(self, program: str, model: str, config: Path, size: int) -> None:
        config.write_text(_CONFIG.format(size=size), encoding="utf-8")
        self.size = size
        self.process = subprocess.Popen(
            [program, "gtp", "-config", str(config), "-model", model],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.ask(f"boardsize {size}")

    def ask(self, command: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        words: list[str] = []
        while (line := self.process.stdout.readline()).strip() or (line and not words):
            words += line.split()
        if words[:1] != ["="]:
            raise RuntimeError(f"KataGo answered {command!r} with {words}")
        return words

    def play(self, color: str, move: int) -> None:
        row, column = divmod(move, self.size)
        vertex = "pass" if row == self.size else f"{_COLUMNS[column]}{self.size - row}"
        self.ask(f"play {color} {vertex}")

    def judge(self, symmetry: int) -> tuple[NDArray[np.float64], NDArray[np.float64], float, float]:
        """The policy with the pass last, then ownership, win rate and lead, all for Black."""
        words = self.ask(f"kata-raw-nn {symmetry}")

        def after(key: str, count: int = 1) -> NDArray[np.float64]:
            start = words.index(key) + 1
            return np.nan_to_num(np.array(words[start : start + count], float))

        points = self.size**2
        policy = np.append(after("policy", points), after("policyPass"))
        owners = -after("whiteOwnership", points)
        return policy, owners, after("whiteLoss")[0], -after("whiteLead")[0]


def play_game(teacher: Teacher, rng: np.random.Generator, path: Path) -> None:
    points = teacher.size**2
    teacher.ask("clear_board")
    komi, sloppiness = 7.5, rng.choice([0.01, 0.04, 0.12])
    moves: list[int] = []
    labels = []
    while moves[-2:] != [points, points] and len(moves) < 1.3 * points:
        teacher.ask(f"komi {komi}")
        policy, owners, win_rate, lead = teacher.judge(int(rng.integers(8)))
        labels.append((policy, owners, win_rate, komi))
        sloppy = rng.random() < sloppiness
        weights = policy ** (0.25 if sloppy else 0.65 if len(moves) < 6 else 1.0)
        moves.append(int(rng.choice(points + 1, p=weights / weights.sum())))
        teacher.play("bw"[1 - len(moves) % 2], moves[-1])
        # Komi follows the lead, since the policy of a decided game teaches little.
        if rng.random() < 0.3:
            fair = komi + lead + rng.normal(0, teacher.size / 3)
            komi = float(np.clip(np.floor(fair), -140, 140)) + 0.5
    policies, ownerships, win_rates, komis = map(np.array, zip(*labels, strict=True))
    np.savez(
        path,
        moves=np.array(moves, np.int16),
        policy=policies.astype(np.float16),
        ownership=ownerships.astype(np.float16),
        win_rate=win_rates,
        komi=komis,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("katago")
    parser.add_argument("model")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(options.seed)
    deadline = time.monotonic() + 60 * options.minutes
    with tempfile.TemporaryDirectory() as scratch:
        teacher = Teacher(options.katago, options.model, Path(scratch, "gtp.cfg"), options.size)
        with teacher.process:
            number = 0
            while time.monotonic() < deadline:
                number += 1
                name = f"{options.size}-{options.seed}-{number}.npz"
                play_game(teacher, rng, options.folder / name)


if __name__ == "__main__":
    main()
