"""What a problem file's comments say: whose turn it is, and whether a line is right or wrong.

A word counts only where it stands as a verdict. Whatever is doubtful is no verdict, because a
losing move that is called correct does more harm than a comment that is merely shown. No run of
spaces or digits is backtracked over, so the cost is linear.
"""

import functools
import re

from gos_engine.rules.color import Color

_ENGLISH = {Color.BLACK: "black", Color.WHITE: "white"}
_EASTERN = {Color.BLACK: "[黑黒흑]", Color.WHITE: "[白백]"}

_QUESTION = re.compile(
    r"\b(black|white)(?:[\s-]++to[\s-]++(?:play|move|live|kill|capture|connect|escape|win)"
    r"|['’]s (?:turn|move)(?=\W*+$|[.:!]))\b|([黑黒白흑백])[棋方]?[先선](?![手수])",
    re.IGNORECASE,
)
_SPACES = re.compile(r"[^\S\n]++")
_SENTENCE_END = re.compile(r"[.!](?=\s|$)|[\n。！，；]|(?<=[?？])")  # a question keeps its mark
# goproblems.com's directions to its own player, which its editor runs into the words beside them.
_DIRECTIONS = re.compile(r"CHOICE|FORCE(?![DS]\b)|NOTTHIS")
_TOKEN = re.compile(
    r"(?<![A-Z])(?i:(?<!not )(?<!the )(?<!top )(?<!upper )(?<!lower )(?<!bottom ))"
    r"RIGHT(?![A-Z]{2}| [A-Z]{2}| (?:move|answer|side|corner)\b)"
)
_PLUS = re.compile(r"\A\s*+\+(?!\d)")  # Tsumego Hero's mark, and not an engine's "+2.5"
_BARE = re.compile(r"\s*+(?:correct|wrong)[.!]?\s*+", re.IGNORECASE)

_LEAD = r"[\s(（【*#\"'“「-]*+"
_END = r"[\s)）】*\"'”」]*+$"
_POINT = r"(?-i:[A-T]\d{0,2}(?![a-z]| [a-z]))|see\b|at\b"
# A verdict is over at a pause, unless what follows names the move that would have been right.
_PAUSE = rf"{_END}|\s*+(?:[.!,;、(（)）】*#]|[:：](?!\s*+(?:{_POINT}))|[-–—]\s)"
_THIS_IS = r"(?:(?:yes,|also|this is|that is|that['’]s|it is|it['’]s)\s++)*"


def _right_words(player: Color) -> tuple[str, str]:
    """Those that may run on into a sentence, and those that need a pause after them."""
    own, side = _ENGLISH[player], _EASTERN[player]
    return (
        rf"{_THIS_IS}correct\s++(?:and|as|because|since|but|though|although|too|{own})\b"
        r"|solution \d++\b",
        rf"{_THIS_IS}(?:(?:the\s++)?(?:correct|right)(?:\s++(?:answer|solution|move|line))?"
        rf"|solution|solved|success|well done|congratulations|{own} succeeds)"
        rf"(?:\s++for {own})?\s*+\d*+"
        rf"|(?:也是|同样|本图|这是|回答|{side}\d++[^不非未才]{{0,4}}?)?"
        r"(?:正解|正确|正確|答对了?|정답|정해)(?:[图圖図도]|答案|です|입니다)?\s*+\d*+"
        rf"|(?:{side}[棋方]?)?成功",
    )


def _wrong_words(player: Color) -> str:
    own, other = _ENGLISH[player], _ENGLISH[player.opponent]
    return (
        rf"{_THIS_IS}(?:wrong|incorrect|not (?:correct|right)|no good|(?:a )?(?:mistake|failure)"
        rf"|bad move|try again|(?:this |{own} (?:has )?)?fail(?:s|ed)?|{other} succeeds"
        rf"|success(?= for {other}))\b(?:(?<=success)|(?! (?:move )?(?:by|for|of) {other}))"
        r"(?! (?:would|is|was)\b)"
        rf"|(?:本图|这是|回答|{_EASTERN[player]}[棋方]?(?:\d++.{{0,4}}?)?)?"
        r"(?:失败|失敗|错误|錯誤|答错|不对|不對|不正解|不正确|不正確|오답|실패)"
    )


@functools.cache
def _patterns(player: Color) -> tuple[re.Pattern[str], ...]:
    """Wrong and right as a comment's first words, and as a later sentence, where more is asked."""
    wrong, (running, pausing) = _wrong_words(player), _right_words(player)
    first = wrong, f"{running}|(?:{pausing})(?:{_PAUSE})"
    later = f"(?:{wrong})(?:{_PAUSE})", f"(?:{pausing}){_END}"
    return tuple(re.compile(f"{_LEAD}(?:{it})", re.IGNORECASE) for it in (*first, *later))


def verdict_in(comment: str, player: Color) -> bool | None:
    """Whether it calls the player's line right. Its first words outrank any later ones."""
    wrong, right, later_wrong, later_right = _patterns(player)
    text = _SPACES.sub(" ", _DIRECTIONS.sub(" ", comment)).strip()
    first, *later = _SENTENCE_END.split(text)
    if wrong.match(first):
        return False
    if _PLUS.match(text) or _TOKEN.search(text) or right.match(first):
        return True
    if any(map(later_wrong.match, later)):
        return False
    return True if any(map(later_right.match, later)) else None


def is_choice(comment: str) -> bool:
    """Whether the opponent should steer towards this node."""
    return "CHOICE" in comment


def spoken(comment: str) -> str:
    """Without the marks that are meant for a program, or a verdict that is all that it says."""
    text = _PLUS.sub("", _TOKEN.sub("", _DIRECTIONS.sub("", comment)))
    return "" if _BARE.fullmatch(text) else text.strip()


def asked_of(comment: str) -> Color | None:
    """Whom it asks to play."""
    if not (found := _QUESTION.search(comment)):
        return None
    return Color.BLACK if (found[1] or found[2])[0] in "Bb黑黒흑" else Color.WHITE


def split_question(comment: str) -> tuple[str, str]:
    """The sentence that opens it, if that is a question, and the rest, which may be the answer."""
    text = comment.strip()
    if not _QUESTION.match(text):
        return "", comment
    end = found.end() if (found := _SENTENCE_END.search(text)) else len(text)
    return text[:end].rstrip("\n，；"), text[end:].strip()
