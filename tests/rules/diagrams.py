"""Positions drawn as text: X is Black, O is White, and a dot is empty."""

from gos_engine.record.game import Game, cursor_of
from gos_engine.rules.actions import Setup
from gos_engine.rules.color import Color

COLORS = {"X": 1, "O": -1}


def stones(diagram):
    return {
        (row, column): COLORS[mark]
        for row, line in enumerate(diagram.strip().splitlines())
        for column, mark in enumerate(line.split())
        if mark in COLORS
    }


def game_from(diagram, to_move=Color.BLACK, ko=None, komi=0.5, rules="area"):
    lines = diagram.strip().splitlines()
    game = Game(2, (len(lines), len(lines[0].split())), komi, ko, rules=rules)
    cursor_of(game).append(Setup(tuple(stones(diagram).items()), to_move))
    return game
