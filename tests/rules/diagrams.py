"""Positions drawn as text: X is Black, O is White, and a dot is empty."""

from gos_engine.rules.actions import Setup
from gos_engine.rules.color import Color
from gos_engine.rules.game import game_of
from gos_engine.rules.kifu import new_kifu

COLORS = {"X": 1, "O": -1}


def stones(diagram):
    return {
        (row, column): COLORS[mark]
        for row, line in enumerate(diagram.strip().splitlines())
        for column, mark in enumerate(line.split())
        if mark in COLORS
    }


def game_from(diagram, to_move=Color.BLACK, ko="superko", komi=0.5):
    lines = diagram.strip().splitlines()
    kifu = new_kifu(2, (len(lines), len(lines[0].split())), komi, ko)
    kifu.append(Setup(tuple(stones(diagram).items()), to_move))
    return game_of(kifu)
