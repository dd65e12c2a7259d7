"""Which moves a text chooses. A letter or a point that it merely mentions is none of them.

A move is chosen by opening the text, by having a line to itself, or by a statement such as
"I play D4". It knows nothing of what is legal.
"""

import re
from collections.abc import Iterator

WORDS = {"pass": "pass", "停一手": "pass", "虚着": "pass", "resign": "resign", "认输": "resign"}
WRAPPING = " \t\r\n\"'`*_.,:;!。<>"

_WORD = f"(?i:{'|'.join(WORDS)})"
_NUMBER = "-?[0-9]{1,9}"
_POINT = rf"{_NUMBER}(?: *[,、] *{_NUMBER})+|[A-HJ-Z][0-9]{{1,2}}"
_NOUN = r"(?i:(?:candidate|option|move|point) )?"
# What may follow a move. After anything else, it is part of a sentence about something.
_STOP = r" *(?:$|[:;!。(/]|,(?! *-?[0-9]))|\.(?:\s|$)| +[-–—]| +(?:because|since|or|and|at)\b"
_PURPOSE = r" +(?:to|for|as|now|here)\b"
_ALSO = r" *[-–—,:/]? *(?:(?:or|and|at) +)?"
_STATEMENT = r"""(?ix: (?: ^ | [.!?,;:。] ) [ ]* (?: (?:so|then|therefore|but) [ ] )? (?:
    (?: I | I['’]ll | I[ ]will | I(?:['’]d|[ ]would)[ ]like[ ]to | Let['’]s )
        [ ] (?: choose | pick | select | play | take | go[ ]with ) (?: [ ](?:at|on) )? [ ]
    | (?: my | (?:my|the|a) [ ] (?:best|final|good|solid) )
        [ ] (?: move | choice | answer ) (?: [ ]here )? [ ] is :? [ ]
    | 我 (?: 选择? | [下走]在? | 的(?:选择|着法)是 ) [ ]?
))"""
_REFUSAL = re.compile(
    r"\bI(?:['’]m| am| must)? (?:can['’]?t|cannot|won['’]t|will not|unable|refuse|decline)\b"
    r"|我(?:无法|不能|拒绝)",
    re.I,
)


def chosen_in(text: str, *, labels: bool, lone_numbers: bool) -> set[str]:
    """Each as it is written. With `lone_numbers`, as on a line, one number is a point."""
    if whole := re.fullmatch(rf"(?i:I |I'll |I will |我)?({_WORD})", text):
        return {whole[1]}
    if labels and (whole := re.fullmatch(r"[(\[]?([A-Za-z])[)\]]?", text)):
        return {whole[1].upper()}
    if _REFUSAL.search(text):
        return set()
    kinds = [_POINT, _WORD, *["[A-H]"] * labels]
    # "1. First, ..." opens a list, and is no point.
    kinds += [rf"{_NUMBER}(?!\. )"] * lone_numbers
    move = rf"""{_NOUN}[(\[<*`"']*({"|".join(kinds)})[)\]>*`"']*"""
    opening = re.compile(rf"{move}(?={_STOP})", re.M)
    stated = re.compile(rf"{_STATEMENT}{move}(?={_STOP}|{_PURPOSE})", re.M)
    also = re.compile(rf"{_ALSO}{move}(?={_STOP})", re.M)

    def run(found: re.Match[str] | None) -> Iterator[str]:
        """A move and those that are joined to it, as in "B or C" and "B: D4"."""
        while found:
            yield found[1]
            found = also.match(found.string, found.end())

    lines = [line.strip(WRAPPING) for line in text.splitlines()]
    choices = [opening.match(text), *stated.finditer(text), *map(opening.fullmatch, lines)]
    if not any(choices):
        return set()
    # Other lines that open with a move make it one item of a list.
    return {name for found in (*choices, *map(opening.match, lines)) for name in run(found)}
