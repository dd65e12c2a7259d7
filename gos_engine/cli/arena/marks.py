"""An exam's results as Markdown and as JSON."""

import dataclasses
import itertools
import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gos_engine.arena.exam import Answer
from gos_engine.arena.standing import wilson_interval
from gos_engine.cli.arena.markdown import escaped, table
from gos_engine.players.spec import Builtin, Gtp, KataGo, PlayerSpec


class Share(NamedTuple):
    label: str
    solved: int
    puzzles: int
    interval: tuple[float, float]


def _share(label: str, answers: Sequence[Answer]) -> Share:
    solved = sum(it.verdict == "solved" for it in answers)
    low, high = wilson_interval(solved, len(answers))
    return Share(label, solved, len(answers), (round(low, 4), round(high, 4)))


# For each way of grouping the answers, an answer's place in the order and its group's label.
_GROUPINGS: dict[str, Callable[[Answer], tuple[int, str]]] = {
    "dimension": lambda it: (
        (99, "crystal") if it.crystal else (len(it.shape), f"{len(it.shape)}-D")
    ),
    "difficulty": lambda it: (it.difficulty, str(it.difficulty)),
    "goal": lambda it: (0, it.goal),
}


def _grouped(answers: Sequence[Answer]) -> dict[str, list[Share]]:
    return {
        name: [
            _share(label, list(group))
            for (_, label), group in itertools.groupby(sorted(answers, key=key), key)
        ]
        for name, key in _GROUPINGS.items()
    }


def as_json(answers: Sequence[Answer], seed: int | None, *, complete: bool) -> str:
    _, solved, puzzles, interval = _share("", answers)
    summary = {
        "name": answers[0].name,
        "seed": seed,
        "complete": complete,
        "puzzles": puzzles,
        "solved": solved,
        "interval": interval,
        "invalid": sum(it.verdict == "invalid" for it in answers),
        "cut_off": sum(it.cut_off for it in answers),
        **{f"by_{name}": [it._asdict() for it in by] for name, by in _grouped(answers).items()},
        "answers": [dataclasses.asdict(it) for it in answers],
    }
    return json.dumps(summary, indent=2)


def _cells(share: Share) -> list[str]:
    low, high = share.interval
    solved, rate = f"{share.solved} of {share.puzzles}", share.solved / share.puzzles
    return [share.label, solved, f"{rate:.0%}", f"{low:.0%} to {high:.0%}"]


def as_markdown(answers: Sequence[Answer], seed: int | None, spec: PlayerSpec) -> str:
    name, solved, rate, interval = _cells(_share(answers[0].name, answers))
    puzzles = "shipped puzzles" if seed is None else f"fresh puzzles from seed {seed}"
    parts = [f"{escaped(name)} solved {solved} {puzzles}, {rate} (95% interval {interval})."]
    if invalid := sum(it.verdict == "invalid" for it in answers):
        parts[0] += f" It gave no valid move in {invalid}."
    if cut_off := sum(it.cut_off for it in answers):
        parts[0] += f" In {cut_off} of those, its reply was cut off at a limit on tokens."
    if isinstance(spec, Builtin | Gtp | KataGo):
        parts[0] += " It cannot be told a puzzle's task, and played what it thought best."
    for grouping, shares in _grouped(answers).items():
        head = [grouping.title(), "Solved", "Share", "95% interval"]
        parts.append(table(head, [_cells(share) for share in shares]))
    return "\n\n".join(parts)
