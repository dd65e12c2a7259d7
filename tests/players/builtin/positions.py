"""Positions for the opponents' tests, and a way to put a question to a player."""

import asyncio

from gos_engine.analysis.analyst import Limit
from gos_engine.players.builtin.levels import builtin_player
from gos_engine.rules.actions import Setup
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position
from gos_engine.rules.rules import make_rules
from gos_engine.rules.topology import Box

MARKS = {"X": 1, "x": 1, "O": -1, "o": -1}


def set_up(shape, stones, to_move=Color.BLACK, komi=0.5, rules="area"):
    position = Position(make_rules(Box(shape), komi, scoring=rules))
    position.push(Setup(tuple(stones.items()), to_move))
    return position


def marked(diagram, marks):
    rows = [line.split() for line in diagram.strip().splitlines()]
    return [
        (row, column)
        for row, line in enumerate(rows)
        for column, mark in enumerate(line)
        if mark in marks
    ]


def drawn(diagram, to_move=Color.BLACK, komi=0.5, rules="area"):
    """X is Black and O White. A small letter is a stone too, and `*` an empty point."""
    rows = diagram.strip().splitlines()
    stones = {point: color for mark, color in MARKS.items() for point in marked(diagram, mark)}
    return set_up((len(rows), len(rows[0].split())), stones, to_move, komi, rules)


def neighbours(shape, point):
    topology = Box(shape)
    return [topology.point(index) for index in topology.neighbours(topology.index(point))]


def player_of(level, seed=1):
    return builtin_player(level, seconds=0.3, seed=seed)


def choice_of(level, position, seed=1):
    """Master alone heeds the visits, which keep its choice from depending on the machine's load."""
    return asyncio.run(player_of(level, seed).choose(position.copy(), Limit(visits=2000)))


def play_game(black, white, position, limit=1000):
    """Play until both pass, or until one resigns, and return the winner."""

    async def run():
        while not position.ended:
            assert len(position.actions) < limit, "the game does not end"
            player = black if position.to_move == Color.BLACK else white
            choice = await player.choose(position.copy())
            if choice.resign:
                return position.to_move.opponent
            position.play(choice.point)
        return position.score().winner

    return asyncio.run(run())
