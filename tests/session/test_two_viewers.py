"""Two viewers do anything at one table, while every write is failed once and killed on each side.

The model knows the record as a set of lines with their comments, and each viewer's seats and
activity. It says who may add what, and what may go.
"""

import errno
import os
import random
import shutil
from pathlib import Path

import pytest

from gos_engine import GosError
from gos_engine.record.header import Seat
from gos_engine.record.kifu import new_kifu
from gos_engine.record.places import last_attached
from gos_engine.rules.actions import Count, Loss, Move
from gos_engine.rules.color import Color
from gos_engine.rules.rules import make_rules, make_topology
from gos_engine.session import acts, agreement, company, editing, playing
from gos_engine.session.document import Document
from gos_engine.session.homes import FolderHome
from gos_engine.session.table import Table
from gos_engine.session.viewer import Viewer
from gos_engine.storage import typed
from gos_engine.storage.folder import GameFolder
from tests.session.staged import Staged, in_loop, lull

BLACK, WHITE = Color.BLACK, Color.WHITE
PROBLEM = "(;SZ[4]RE[B+R]AB[ba]AW[aa](;B[ab]C[RIGHT];W[cc];B[dd])(;B[cc];W[ab]C[Wrong]))"
SCENES = {
    "friends": (None, {WHITE}),  # None is a host
    "computer": (None, set()),
    "screens": (None, None),
    "imported": (None, set()),
    "file": (None, None),
}


def line_of(node):
    return tuple((it.action, it.parent.children.index(it)) for it in node.lineage()[1:])


def account(kifu):
    """By line its comment, with the order of the variations and the stated results."""
    notes = {line_of(it): (it.comment, (it.extra or {}).get("result")) for it in kifu.root.walk()}
    return notes, kifu.header.result, kifu.header.extra.get("endedAt")


def lines(state):
    return {tuple(action for action, _ in line) for line in state[0]}


def comments(state):
    return {comment for comment, _ in state[0].values()} - {""}


def results(state):
    return {state[1], *(result for _, result in state[0].values())} - {"", None}


class Disk:
    """It fails the write numbered `failing`, and copies the files on each side of every other."""

    def __init__(self, root, monkeypatch):
        self.root, self.failing, self.writes, self.copies = root, None, 0, None
        self.failed = set()
        replace = os.replace

        def watched(source, target):
            if self.copies is None or Path(target).parent != self.root:
                replace(source, target)
                return
            self.writes += 1
            if self.writes == self.failing:
                self.failed.add(Path(target).suffix if "." in Path(target).stem else target.name)
                raise OSError(errno.ENOSPC, "full")
            self._copy()
            replace(source, target)
            self._copy()

        monkeypatch.setattr(os, "replace", watched)

    def _copy(self):
        files = (it for it in self.root.iterdir() if it.name != ".gos.lock")
        self.copies.append({it.name: it.read_bytes() for it in files})

    @staticmethod
    def lay(copy, root):
        shutil.rmtree(root, ignore_errors=True)
        root.mkdir()
        for name, data in copy.items():
            (root / name).write_bytes(data)


class Scene:
    def __init__(self, name, root, rng):
        self.name, self.root, self.rng = name, root, rng
        root.mkdir()
        if name == "file":
            (root / "game.sgf").write_text(PROBLEM)
            Document(root / "game.sgf").draft(root / "draft")
        else:
            kifu = new_kifu(make_rules(make_topology(2, 4)))
            if name == "imported":
                (root.parent / "game.sgf").write_text(PROBLEM)
                kifu = Document(root.parent / "game.sgf").kifu
            elif name == "computer":
                kifu.header.seats[WHITE] = Seat("Easy", "builtin", "easy")
            elif name == "friends":
                kifu.header.seats[WHITE] = Seat(who="friend")
            FolderHome.create(root, kifu).close()
        self.open()

    def home(self, root):
        if self.name == "file":
            return Document(root / "game.sgf", backup=root / "draft")
        return FolderHome.open(root)

    def open(self):
        staff = Staged()
        staff.leads = {
            (row, column): self.rng.randint(-9, 9) for row in range(4) for column in range(4)
        }
        staff.reading = []
        self.table = Table(self.home(self.root), staff)
        self.viewers = [Viewer(self.table, lambda _: None, given=it) for it in SCENES[self.name]]
        self.table.start()

    def on_disk(self, root):
        return account(self.home(root).kifu if self.name == "file" else GameFolder(root).read()[0])

    async def perform(self, act, viewer, seed):
        rng, table = random.Random(seed), self.table
        node = rng.choice(list(table.kifu.root.walk()))
        point = rng.randrange(4), rng.randrange(4)
        if act == "answer":
            await table.staff.answer(rng.choice([None, *table.kifu.position.legal_moves()]))
            if fault := table.turn.fault:
                raise fault
        elif act == "retry":
            viewer.require_analyst()
            viewer.review.start(viewer.line.nodes)
            await viewer.review.job.wait()
            acts.retry_mistakes(viewer, rng.choice([BLACK, WHITE, None]))
        elif act == "accept":
            await agreement.accept_score(viewer)
        else:
            {
                "point": lambda: acts.point_at(viewer, point),
                "pass": lambda: acts.point_at(viewer, None),
                "resign": lambda: playing.resign(viewer, rng.choice([BLACK, WHITE, None])),
                "resume": lambda: agreement.resume_play(viewer),
                "undo": lambda: playing.undo(viewer),
                "agree": lambda: company.answer(viewer, "undo", agrees=True),
                "comment": lambda: editing.comment(viewer, node, f"note {seed}"),
                "promote": lambda: editing.promote(viewer, node),
                "delete": lambda: editing.delete(viewer, node),
                "look": lambda: viewer.goto(node),
                "return": lambda: viewer.goto(table.kifu.end.node),
                "solve": lambda: acts.study(viewer, "solving"),
                "guess": lambda: acts.study(viewer, "guessing"),
                "next": lambda: acts.step_retry(viewer, "next"),
                "leave": lambda: acts.study(viewer, None),
            }[act]()
        await viewer.settled()


ACTS = {"point": 14, "pass": 6, "answer": 10, "return": 8, "leave": 5, "undo": 4, "accept": 4}
ACTS |= {"comment": 3, "promote": 2, "look": 2, "resume": 1, "next": 1, "resign": 0.6}
ACTS |= {"delete": 0.7, "retry": 1, "solve": 0.7, "guess": 0.7, "agree": 4}


def check(act, before, after, seats, activity, running, owns):
    """What an act that was carried out may have done to the record."""
    if activity not in ("playing", "looking") or not seats or (act == "undo" and not owns):
        assert after == before
    if act not in ("undo", "agree", "delete"):
        assert lines(after) >= lines(before)
        assert results(after) == results(before)
        assert len(comments(before) - comments(after)) <= (act == "comment")
    added = [line[-1] for line in lines(after) - lines(before)]
    if act != "undo":
        assert len(added) <= (act in ("point", "pass", "answer", "resign", "resume", "accept"))
        if running:
            assert {it.player for it in added if isinstance(it, Move | Loss)} <= seats
    if act == "agree":  # the other's last act, and at most one answer to it
        gone = [line[-1] for line in lines(before) - lines(after)]
        movers = [it.player for it in gone if isinstance(it, Move)]
        assert gone and len(movers) == len(set(movers))


@pytest.mark.parametrize("name", SCENES)
@in_loop
async def test_nothing_is_lost_and_nobody_acts_in_another_s_name(tmp_path, monkeypatch, name):
    monkeypatch.setenv("GOS_PROGRESS", str(tmp_path / "progress.json"))
    monkeypatch.setattr(typed, "_PROMPT_BYTES", 0)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    rng, root = random.Random(name), tmp_path / "game"
    scene, disk = Scene(name, root, rng), Disk(root, monkeypatch)
    activities, accepted = set(), set()
    for seed in range(450):
        act = rng.choices(list(ACTS), list(ACTS.values()))[0]
        viewer, other = rng.sample(scene.viewers, 2)
        if act == "answer" and not scene.table.computer_to_move:
            continue
        for failing in range(rng.choice([1, 1, 99]), 100):  # the first write, then the second...
            table, refusal = scene.table, None
            table.start()
            await lull()
            before, kifu, running = account(table.kifu), table.kifu, table.running
            seats = {it for it in viewer.seats if table.is_person(it)}
            seats, activity = ({WHITE}, "playing") if act == "answer" else (seats, viewer.activity)
            place, following = other.cursor.path.copy(), other.live and running
            owns, offer = viewer.owns, table.pending
            instead = act == "point" and viewer.owns and acts.better_move(viewer)
            disk.failing, disk.writes, disk.copies = failing, 0, []
            try:
                await scene.perform(act, viewer, seed)
            except GosError as error:
                refusal = error.code
            if name == "file":
                disk.failing = None  # a draft is tried again until it is written
                table.home.draft(root / "draft")
            await lull()
            copies, disk.copies = disk.copies, None
            after = account(table.kifu)
            assert scene.on_disk(root) == after
            if refusal:
                assert after == before
            else:
                check(act, before, after, seats, activity, running and not instead, owns)
                assert act != "agree" or offer.side == other.side
            for copy in copies:
                Disk.lay(copy, tmp_path / "killed")
                assert scene.on_disk(tmp_path / "killed") in (before, after)
            if table.kifu is kifu and act != "answer" and (name != "friends" or table.running):
                moved = following and (lines(after) != lines(before) or act in ("promote", "undo"))
                assert other.cursor.node is (kifu.end.node if moved else last_attached(place))
            if refusal != "not_saved":
                break
        activities.add(activity)
        accepted = {*accepted, *seats} if act == "accept" and not refusal else accepted
        if any(isinstance(line[-1], Count) for line in lines(after) - lines(before)):
            assert name != "friends" or accepted == set(Color)
        accepted = accepted if after == before or act == "accept" else set()
        if copies and rng.random() < 0.1:  # go on from one of those deaths
            await scene.table.close()
            Disk.lay(rng.choice(copies), root)
            scene.open()
    await scene.table.close()
    wanted = {"looking", "retrying", "guessing", "solving" if name == "file" else "playing"}
    assert activities >= wanted - ({"playing"} if name == "imported" else set())
    if name in ("screens", "imported"):
        assert disk.failed >= {"config.json", "history.json", "GOs.json", ".next", ".typed"}
