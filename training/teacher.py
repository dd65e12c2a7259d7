"""Games on flat boards, played and labelled by KataGo's network without search.

Some poor moves are mixed in, because a search and a human opponent both lead to positions that
good play never reaches.
"""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.games import Turn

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
defaultBoardSize={side}
"""


class KataGo(NamedTuple):
    program: str
    model: str


class Teacher:
    def __init__(self, process: "subprocess.Popen[str]", side: int) -> None:
        self._process, self.side = process, side
        self.ask(f"boardsize {side}")

    def ask(self, command: str) -> list[str]:
        assert self._process.stdin and self._process.stdout
        print(command, file=self._process.stdin, flush=True)
        words: list[str] = []
        while (line := self._process.stdout.readline()).strip() or (line and not words):
            words += line.split()
        if words[:1] != ["="]:
            raise RuntimeError(f"KataGo answered {command!r} with {words}")
        return words

    def play(self, color: str, move: int) -> None:
        row, column = divmod(move, self.side)
        self.ask(f"play {color} {'pass' if move < 0 else f'{_COLUMNS[column]}{self.side - row}'}")

    def judge(self, symmetry: int) -> tuple[NDArray[np.float64], NDArray[np.float64], float, float]:
        """The policy with the pass last, then ownership, win rate and lead, all for Black."""
        words = self.ask(f"kata-raw-nn {symmetry}")

        def after(key: str, count: int = 1) -> NDArray[np.float64]:
            start = words.index(key) + 1
            return np.nan_to_num(np.array(words[start : start + count], float))

        points = self.side**2
        policy = np.append(after("policy", points), after("policyPass"))
        owners = -after("whiteOwnership", points)
        return policy, owners, after("whiteLoss")[0], -after("whiteLead")[0]


def taught_game(teacher: Teacher, rng: np.random.Generator) -> list[Turn]:
    points = teacher.side**2
    teacher.ask("clear_board")
    komi, sloppiness = 7.5, rng.choice([0.02, 0.06, 0.15])
    turns: list[Turn] = []
    while [turn.move for turn in turns[-2:]] != [-1, -1] and len(turns) < 1.2 * points:
        teacher.ask(f"komi {komi}")
        policy, owners, win, lead = teacher.judge(int(rng.integers(8)))
        sloppy = rng.random() < sloppiness
        weights = policy ** (0.25 if sloppy else 0.65 if len(turns) < 6 else 1.0)
        move = int(rng.choice([*range(points), -1], p=weights / weights.sum()))
        teacher.play("bw"[len(turns) % 2], move)
        turns.append(Turn(move, not turns, komi, policy, owners, lead + komi, win))
        # Komi follows the lead, since the policy of a decided game teaches little.
        if rng.random() < 0.4:
            fair = komi + lead + rng.normal(0, teacher.side / 3)
            komi = float(np.clip(np.floor(fair), -140, 140)) + 0.5
    return turns


@contextmanager
def teacher_of(katago: KataGo, side: int) -> Iterator[Teacher]:
    with tempfile.TemporaryDirectory() as scratch:
        config = Path(scratch, "gtp.cfg")
        config.write_text(_CONFIG.format(side=side), encoding="utf-8")
        with subprocess.Popen(
            [katago.program, "gtp", "-config", str(config), "-model", katago.model],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as process:
            yield Teacher(process, side)


def taught_games(katago: KataGo, side: int, games: int, seed: int) -> list[Turn]:
    rng = np.random.default_rng([side, seed])
    with teacher_of(katago, side) as teacher:
        return [turn for _ in range(games) for turn in taught_game(teacher, rng)]
