"""RU: the names of rule sets, and KataGo's long spelling for what no name says."""

import re

from gos_engine.rules.rules import KoRule, Rules, RuleSet, usual_ko
from gos_engine.storage.sgf.points import squeezed

_SPELLINGS: tuple[tuple[str, RuleSet, KoRule | None], ...] = (
    (r"jap|jp|kor|^kr$|^territory|日|韩|韓|한국|일본|数目", "japanese", None),
    (r"chin|^(cn|chn|zh)$|中[国國]|중국|[数數]子|^ing|^goe$|[应應]氏|응씨", "chinese", None),
    (r"^(aga|bga|american|british|french)", "aga", None),
    (r"^(nz|new[-_]?zealand)", "area", "situational"),
    (r"^(tromp|tt$|area)", "area", None),
)
NAMES: dict[RuleSet, str] = {"chinese": "Chinese", "japanese": "Japanese", "aga": "AGA"}
_KOS: dict[KoRule, str] = {
    "simple": "SIMPLE",
    "superko": "POSITIONAL",
    "situational": "SITUATIONAL",
}
_LONG_ENDS: dict[RuleSet, str] = {
    "area": "scoreAREAtaxNONEsui0whb0",
    "chinese": "scoreAREAtaxNONEsui0whbN",
    "japanese": "scoreTERRITORYtaxSEKIsui0whb0",
    "aga": "scoreAREAtaxNONEsui0whbN-1",
}
_LONG = re.compile(r"ko(simple|positional|situational)score(area|territory)(?:.*whb(n-1|n))?")
_BY_COMPENSATION: dict[str | None, RuleSet] = {None: "area", "n": "chinese", "n-1": "aga"}


def read_rules(value: str) -> tuple[RuleSet, KoRule] | None:
    text = squeezed(value[:200])
    if found := _LONG.match(text):
        ko = next(ko for ko, name in _KOS.items() if name == found[1].upper())
        return "japanese" if found[2] == "territory" else _BY_COMPENSATION[found[3]], ko
    for pattern, scoring, own_ko in _SPELLINGS:
        if re.search(pattern, text):
            return scoring, own_ko or usual_ko(scoring)
    return None


def rules_name(rules: Rules) -> str:
    # Without a handicap, nothing tells plain area scoring from Chinese rules.
    scoring = "chinese" if rules.scoring == "area" and rules.handicap < 2 else rules.scoring
    if scoring in NAMES and rules.ko == usual_ko(scoring):
        return NAMES[scoring]
    return f"ko{_KOS[rules.ko]}{_LONG_ENDS[rules.scoring]}"
