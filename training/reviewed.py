"""Games like those that people review, labelled by KataGo's network without search.

The opponents' network knows only the games of a strong program. These begin as people's records do,
or from the empty board, and go on as carelessly as a beginner or as well as the network can.
"""

from collections.abc import Sequence

import numpy as np

from training.games import Turn
from training.teacher import KataGo, Teacher, teacher_of

_STRETCH = 30  # moves that are labelled on each side of the place where a record is left
_LOPSIDED = 8.0  # points of lead beyond which komi is made fair, since the labels then go slack


def _game(
    teacher: Teacher, opening: Sequence[int], length: int, rng: np.random.Generator
) -> list[Turn]:
    points, komi = teacher.side**2, 7.5
    teacher.ask("clear_board")
    teacher.ask(f"komi {komi}")
    # Powers of the policy: a weak player's moves are often the plausible but wrong ones.
    usual, lapses = rng.choice([1.0, 0.8, 0.65]), rng.choice([0.03, 0.1, 0.2])
    turns: list[Turn] = []
    while len(turns) < length and [turn.move for turn in turns[-2:]] != [-1, -1]:
        number = len(turns)
        if number < len(opening) - _STRETCH:
            turn = Turn(
                opening[number], not turns, komi, np.zeros(points + 1), np.zeros(points), 0, 0
            )
        else:
            policy, owners, win, lead = teacher.judge(int(rng.integers(8)))
            weights = policy ** (0.4 if rng.random() < lapses else usual)
            move = int(rng.choice([*range(points), -1], p=weights / weights.sum()))
            move = opening[number] if number < len(opening) else move
            turn = Turn(move, not turns, komi, policy, owners, lead + komi, win)
            if abs(lead) > _LOPSIDED:
                komi = float(np.clip(np.floor(komi + lead), -140, 140)) + 0.5
                teacher.ask(f"komi {komi}")
        teacher.play("bw"[number % 2], turn.move)
        turns.append(turn)
    return turns


def reviewed_games(
    katago: KataGo, side: int, games: int, records: Sequence[Sequence[int]], seed: int
) -> list[Turn]:
    """So many games from the empty board, and one that branches from each record."""
    rng = np.random.default_rng([side, seed])
    with teacher_of(katago, side) as teacher:
        played = [
            _game(teacher, (), round(side**2 * (0.65 if side > 13 else 1)), rng)
            for _ in range(games)
        ]
        for record in records:
            kept = int(rng.integers(_STRETCH, len(record) + 1))
            played.append(_game(teacher, record[:kept], kept + _STRETCH, rng))
    return [turn for game in played for turn in game]
