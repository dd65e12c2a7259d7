"""What a report says in words, in English or Chinese. Nothing here is escaped."""

from collections.abc import Iterator
from typing import Literal

from gos_engine.rules.actions import Move
from gos_engine.rules.color import Color
from gos_engine.rules.notation import point_name
from gos_engine.rules.outcome import format_points
from gos_engine.rules.topology import AXIS_NAMES
from gos_engine.storage.reviews.report import Lapse, Report
from gos_engine.storage.sgf.game_info import info_of

Language = Literal["en", "zh"]

_TEXTS = {
    "BLACK": ("Black", "黑棋"),
    "WHITE": ("White", "白棋"),
    "player": ("{name} ({color})", "{name}（{color}）"),
    "versus": ("{black} vs {white}", "{black} 对 {white}"),
    "untitled": ("Game review", "复盘"),
    "crystal": ("{shape} crystal of {size}", "{shape} 晶体棋盘（{size} 点）"),
    "wrapped": ("{shape} wrapped on {axes}", "{shape} 环绕棋盘（{axes} 轴首尾相接）"),
    "komi": ("komi {komi}", "贴 {komi} 目"),
    "handicap": ("handicap {count}", "让 {count} 子"),
    "moves": ("{count} moves", "共 {count} 手"),
    "one move": ("1 move", "共 1 手"),
    "count": ("{color} wins by {margin}", "{color}胜 {margin} 目"),
    "resignation": ("{color} wins by resignation", "{color}中盘胜"),
    "time": ("{color} wins on time", "{color}超时胜"),
    "forfeit": ("{color} wins by forfeit", "{color}因对方被判负而获胜"),
    "draw": ("a draw", "和棋"),
    "variation": ("a variation", "变化图"),
    "by": ("Reviewed in GOs by {analyst}.", "由 {analyst} 在 GOs 中复盘。"),
    "by builtin": ("Reviewed by GOs' built-in analyst.", "由 GOs 的内置引擎复盘。"),
    "rough": (
        "On this board its estimates are rough, so it names no mistakes.",
        "它在这种棋盘上只能粗略估计，因此不列出失误。",
    ),
    "get katago": (
        'KataGo can name them. To get it, run "gos katago install", or use Get KataGo.',
        "KataGo 可以找出失误：请在编辑器中选择“获取 KataGo”，或运行“gos katago install”。",
    ),
    "mean": (
        "{player} lost {points:.1f} points a move on average. {mistakes}",
        "{player}平均每手损失 {points:.1f} 目。{mistakes}",
    ),
    "none": ("No clear mistake was found.", "未发现明显失误。"),
    "one": ("One mistake, at move {numbers}.", "失误：第 {numbers} 手。"),
    "some": ("Mistakes at moves {numbers}.", "失误：第 {numbers} 手。"),
    ",": (", ", "、"),
    "pass": ("pass", "停一手"),
    "mistake": (
        "{color} {number} ({played}) loses about {points:.1f} points. Better: {better}.",
        "{color}第 {number} 手（{played}）损失约 {points:.1f} 目。更好的下法：{better}。",
    ),
    "instead": (
        "Better than {played}, by about {points:.1f} points.",
        "比实战（{played}）好约 {points:.1f} 目。",
    ),
    "signed": ("{analyst}: {text}", "{analyst}：{text}"),
    "lead": ("The lead, in points", "领先目数"),
    "rough lead": ("The lead, in points (rough)", "领先目数（粗略）"),
    "BLACK ahead": ("B+{points}", "黑+{points}"),
    "WHITE ahead": ("W+{points}", "白+{points}"),
    "game": ("The game", "棋谱"),
    "figure": ("Figure {index} ({moves})", "第 {index} 谱（{moves}）"),
    "at": ("{number} at {label}", "{number}＝{label}"),
    "passes": ("{number} passes", "{number} 停一手"),
    "move": ("Move {number}", "第 {number} 手"),
    "mistakes": ("The mistakes", "失误"),
    "key": (
        "The frame marks the move that was played. The numbers show a better line.",
        "方框是实战的落点，数字是更好的下法。",
    ),
    "slices": ("Slices with no stones are left out.", "没有棋子的切片已略去。"),
}


class Wording:
    def __init__(self, report: Report, language: Language) -> None:
        self.language = language
        self._report, self._info = report, info_of(report.kifu)

    def say(self, key: str, **details: object) -> str:
        return _TEXTS[key][self.language == "zh"].format(**details)

    def _name(self, color: Color) -> str:
        info = self._info
        if color == Color.BLACK:
            return f"{info.black_name} {info.black_rank}".strip()
        return f"{info.white_name} {info.white_rank}".strip()

    def player(self, color: Color) -> str:
        side, name = self.say(color.name), self._name(color)
        return self.say("player", color=side, name=name) if name else side

    def title(self) -> str:
        if any(map(self._name, Color)):
            black, white = map(self.player, Color)
            return self.say("versus", black=black, white=white)
        return self._report.kifu.header.name or self.say("untitled")

    def occasion(self) -> list[str]:
        name, info = self._report.kifu.header.name, self._info
        facts = dict.fromkeys([name, info.event, info.date, info.place])
        return [fact for fact in facts if fact not in ("", self.title())]

    def terms(self) -> list[str]:
        """The board, the komi, the length and the result."""
        rules, count = self._report.kifu.rules, self._report.line[-1].number
        board = str(rules.topology)
        if rules.topology.sheet:
            board = self.say("crystal", shape=board.split()[0], size=rules.topology.size)
        elif axes := [AXIS_NAMES[axis] for axis in rules.topology.wrap]:
            board = self.say("wrapped", shape=board.split()[0], axes=",".join(axes))
        terms = [
            board,
            self.say("komi", komi=format_points(rules.komi)),
            self.say("handicap", count=rules.handicap) if rules.handicap else "",
            self.say("one move" if count == 1 else "moves", count=count),
            self._result(),
        ]
        return list(filter(None, terms))

    def _result(self) -> str:
        kifu = self._report.kifu
        if self._report.line[-1] is not kifu.end.node:
            return self.say("variation")
        # Two passes alone settle nothing: there may be dead stones.
        if not (kifu.header.result or kifu.position.turn.ending):
            return ""
        if not (outcome := kifu.outcome) or outcome.reason == "void":
            return kifu.result
        if not outcome.winner:
            return self.say("draw")
        margin = format_points(outcome.margin or 0)
        return self.say(outcome.reason, color=self.say(outcome.winner.name), margin=margin)

    def credit(self) -> Iterator[str]:
        """Who judged, and how far to trust it."""
        report = self._report
        yield self.say("by" if report.analyst else "by builtin", analyst=report.analyst)
        if report.rough:
            yield self.say("rough")
        if report.katago_helps:
            yield self.say("get katago")

    def side(self, color: Color) -> str:
        report = self._report
        own = [str(it.node.number) for it in report.mistakes if it.played.player == color]
        how_many = ("none", "one", "some")[min(len(own), 2)]
        mistakes = self.say(how_many, numbers=self.say(",").join(own))
        points = report.mean_loss[color]
        return self.say("mean", player=self.player(color), points=points, mistakes=mistakes)

    def sides(self) -> Iterator[str]:
        return map(self.side, self._report.mean_loss)

    def lead(self, points: int) -> str:
        ahead = self.say("BLACK ahead" if points > 0 else "WHITE ahead", points=abs(points))
        return ahead if points else "0"

    def point(self, move: Move) -> str:
        topology = self._report.kifu.rules.topology
        return self.say("pass") if move.point is None else point_name(move.point, topology)

    def mistake(self, lapse: Lapse) -> str:
        return self.say(
            "mistake",
            color=self.say(lapse.played.player.name),
            number=lapse.node.number,
            played=self.point(lapse.played),
            points=lapse.points,
            better=self.point(lapse.better[0]),
        )
