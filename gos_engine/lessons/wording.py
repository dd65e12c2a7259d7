"""What a puzzle says, in English and Chinese. A lesson's own words are in its file."""

from typing import Literal, NamedTuple

from gos_engine.lessons.task import ESCAPE_LIBERTIES, Goal
from gos_engine.rules.color import Color

Language = Literal["en", "zh"]


class Text(NamedTuple):
    """Without Chinese, as in anyone's problem, the one text serves for both."""

    en: str = ""
    zh: str = ""

    def say(self, language: Language) -> str:
        return (self.zh or self.en) if language == "zh" else (self.en or self.zh)


_TASKS: dict[Goal, Text] = {
    "capture": Text(
        "Capture the marked white stones in {moves}.", "在 {count} 手内提掉带三角的白子。"
    ),
    "escape": Text(
        "Get the marked black stones out: give them {liberties} liberties in {moves}.",
        "救出带三角的黑子：在 {count} 手内使它有 {liberties} 口气。",
    ),
    "connect": Text(
        "Join the marked black stones into one group in {moves}.",
        "在 {count} 手内把带三角的黑子连成一块。",
    ),
    "live": Text(
        "Make the marked black stones live, in {moves} at most. A seki lives.",
        "至多 {count} 手，做活带三角的黑棋。双活也算活。",
    ),
    "kill": Text(
        "Kill the marked white stones, in {moves} at most. A seki is no kill.",
        "至多 {count} 手，杀死带三角的白棋。双活不算杀。",
    ),
}


def task_text(goal: Goal, moves: int) -> Text:
    task = Text(
        f"Black to play. {_TASKS[goal].en} Play stays on the shaded points.",
        f"黑先。{_TASKS[goal].zh}双方只在着色的点上落子。",
    )
    return _filled(task, moves)


_FAILURES: dict[Goal, Text] = {
    "capture": Text(
        "Now the marked stones cannot be captured in {moves}.", "这样就无法在 {count} 手内提子了。"
    ),
    "escape": Text(
        "Now the marked stones cannot get out in {moves}.", "这样就无法在 {count} 手内逃出了。"
    ),
    "connect": Text(
        "Now the marked stones cannot be joined in {moves}.", "这样就无法在 {count} 手内连上了。"
    ),
    "live": Text("Now White can kill the group.", "这样白棋就能杀死黑棋。"),
    "kill": Text("Now White lives.", "这样白棋就活了。"),
}
UNFORESEEN = Text("The problem's answer does not have that move.", "这道题的答案里没有这一手。")
UNJUDGED = Text(
    "The file gives no verdict on this line that GOs can read.",
    "文件里没有 GOs 能读懂的对错结论。",
)
NOT_IN_FILE = Text(
    "The file does not have that move, and does not say which is right.",
    "文件里没有这一手，也没有说哪一手是对的。",
)


def failure_text(goal: Goal, moves: int) -> Text:
    return _filled(_FAILURES[goal], moves)


def _filled(text: Text, moves: int) -> Text:
    counted = "one move" if moves == 1 else f"{moves} moves"
    return Text(*(it.format(moves=counted, count=moves, liberties=ESCAPE_LIBERTIES) for it in text))


CAPTURED = Text("The marked stones are captured.", "带三角的白子被提掉了。")
KILLED = Text(
    "White makes neither two eyes nor a seki, and is captured.",
    "白棋既做不出两只眼，也做不成双活，终于被提。",
)
TWO_EYES = Text(
    "Black has two eyes, at the circles. White cannot fill both, so the group is never captured.",
    "黑棋在圆圈处有两只眼。白棋无法同时填住两只眼，所以这块棋永远不会被提。",
)
SEKI = Text(
    "It is a seki. Black and White share the circled liberties, and neither can capture the other.",
    "这是双活。圆圈处是双方的公气，谁也提不掉对方。",
)
ALIVE = Text(
    "Black lives: whatever White plays here, Black has an answer that saves the group.",
    "黑棋活了：无论白棋下在哪里，黑棋都有应手保住这块棋。",
)


def played_on_text(ending: Text) -> Text:
    return Text(
        f"See why: play goes on, with White's longest resistance. {ending.en}",
        f"为什么？接着下下去，白棋作最顽强的抵抗。{ending.zh}",
    )


def escaped_text(liberties: int) -> Text:
    return Text(
        f"The marked stones now have {liberties} liberties, at the circles.",
        f"带三角的黑子现在有 {liberties} 口气，就在圆圈处。",
    )


def joined_text(stones: int) -> Text:
    return Text(
        f"The marked stones are joined through the circled ones, in one group of {stones}.",
        f"带三角的黑子通过带圆圈的棋子连成了一块，共 {stones} 子。",
    )


GOAL_NAMES: dict[Goal, Text] = {
    "capture": Text("Capture", "吃子"),
    "escape": Text("Escape", "逃子"),
    "connect": Text("Connect", "连接"),
    "live": Text("Live", "做活"),
    "kill": Text("Kill", "杀棋"),
}
TO_PLAY = {
    Color.BLACK: Text("Black to play.", "黑先。"),
    Color.WHITE: Text("White to play.", "白先。"),
}

GUESS = {
    Color.BLACK: Text("Where did Black play next?", "猜猜黑棋下一手下在哪里？"),
    Color.WHITE: Text("Where did White play next?", "猜猜白棋下一手下在哪里？"),
}
GUESSED = Text("That was the move.", "猜对了。")
NOT_GUESSED = Text("The move has been played for you.", "已替你下出实战的这一手。")
NO_PASS = Text("The move was not a pass.", "实战没有停一手。")


def missed_text(steps: int) -> Text:
    away = "one step" if steps == 1 else f"{steps} steps"
    return Text(f"Not there. The move was {away} away.", f"不是这里，实战的一手离它 {steps} 步。")


def tally_text(said: Text, guessed: int, asked: int) -> Text:
    return Text(
        f"{said.en} {guessed} of {asked} at the first try.",
        f"{said.zh}{asked} 手中有 {guessed} 手一次猜中。",
    )
