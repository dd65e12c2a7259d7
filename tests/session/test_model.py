"""Random acts from both seats, held against a model that is only a list of moves and some marks."""

import random

import pytest

from gos_engine import Game, load
from gos_engine.rules.color import Color
from gos_engine.session import agreement, playing
from tests.session.staged import begin, in_loop, lull, moves, refusal, reopen


class Model:
    def __init__(self, person, board):
        self.person, self.board = person, board
        self.line = []
        self.marks = {}  # by line

    def game(self, length):
        game = Game(*self.board[:2], crystal=self.board[2])
        for _, point in self.line[:length]:
            game.pass_turn() if point is None else game.play(point)
        return game

    @property
    def ended(self):
        return [point for _, point in self.line[-2:]] == [None, None]

    @property
    def computer_to_move(self):
        return not self.ended and self.game(len(self.line)).to_move != self.person

    def put(self, length, color, point, known_lines):
        """A move that was made there before leads on to what followed it."""
        self.line = [*self.line[:length], (color, point)]
        while ahead := known_lines.get(tuple(self.line)):
            self.line.append(ahead[0])


def choose(rng, game):
    return None if rng.random() < 0.3 else rng.choice([None, *game.legal_moves()])


@pytest.mark.parametrize("seed", range(6))
@in_loop
async def test_nothing_acknowledged_is_lost_and_nobody_acts_for_the_other_side(tmp_path, seed):
    rng, folder = random.Random(seed), tmp_path / "game"
    person, board = list(Color)[seed % 2], [(2, 3, None), (3, 3, 12), (3, 2, None)][seed % 3]
    viewer, model = begin(folder, person.opponent, board), Model(person, board)
    tree, done = {}, set()  # by line, the moves that have followed it: the game's own first

    def put(length, color, point):
        after = tree.setdefault(tuple(model.line[:length]), [])
        after[:] = [(color, point), *(it for it in after if it != (color, point))]
        model.put(length, color, point, tree)

    for _ in range(250):
        table, depth = viewer.table, viewer.cursor.node.depth
        act = rng.choice(
            ["play"] * 4 + ["answer"] * 4 + ["mark", "look", "return", "undo", "restart"]
        )
        if act == "answer" and model.computer_to_move:
            point = choose(rng, model.game(len(model.line)))
            await table.staff.answer(point)
            put(len(model.line), person.opponent, point)
        elif act == "play":
            own = depth and model.line[depth - 1][0] == person
            if depth == len(model.line) and (model.ended or model.computer_to_move):
                assert refusal(playing.play, viewer, None) in ("not_your_turn", "game_over")
            elif not depth and person == Color.WHITE:
                assert refusal(playing.play, viewer, None) == "not_your_turn"
            else:
                point = choose(rng, model.game(depth - own))
                playing.play(viewer, point)
                put(depth - own, person, point)
        elif act == "mark" and viewer.phase == "scoring" and viewer.cursor.position.stones:
            stone = rng.choice(sorted(viewer.cursor.position.stones))
            was_dead = stone in viewer.counting.reckoning.dead
            agreement.toggle_dead(viewer, stone)
            assert (stone in viewer.counting.reckoning.dead) != was_dead
            model.marks[tuple(model.line)] = viewer.counting.reckoning.dead
        elif act == "look":
            viewer.goto(rng.choice(table.kifu.end.path))
        elif act == "return":
            viewer.goto(table.kifu.end.node)
        elif act == "undo" and playing.can_undo(viewer):
            playing.undo(viewer)
            keep = max(at for at, (color, _) in enumerate(model.line) if color == person)
            while len(model.line) > keep and not tree.get(tuple(model.line)):
                model.marks.pop(tuple(model.line), None)
                tree[tuple(model.line[:-1])].remove(model.line.pop())
            while ahead := tree.get(tuple(model.line)):
                model.line.append(ahead[0])
        elif act == "restart":
            viewer = await reopen(viewer, folder)
            assert viewer.cursor.node.depth == depth
        else:
            continue
        done.add(act)
        await lull()
        assert moves(viewer.table.kifu.end.node) == model.line
        assert [(move.player, move.point) for move in load(folder).moves] == model.line
        assert viewer.table.turn.running == model.computer_to_move
        if viewer.phase == "scoring":
            assert viewer.counting.reckoning.dead == model.marks.get(tuple(model.line), ())
    assert done >= {"play", "answer", "look", "undo", "restart"}
    await viewer.table.close()
