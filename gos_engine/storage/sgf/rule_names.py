"""RU: the names of rule sets, and KataGo's long spelling for what no name says."""

import re

from gos_engine.rules.errors import GosError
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
_LONG = re.compile(r"ko([a-z]+?)score(area|territory)")
_PART = re.compile(
    r"ko[a-z]+?(?=score)|score(?:area|territory)|tax(?:none|seki|all)|whb(?:n-1|n|0)"
    r"|komi-?[0-9.]+|[a-z]+[0-9]*"
)
# Whether passing early is thought polite, and the komi, are no part of how a game is decided.
_HARMLESS = re.compile(r"sui0|button0|whb0|fpok[01]|komi.*")
_PREFIX = re.compile(r"^(ko|score|tax|whb)(.*)")
_WITH_SUICIDE = re.compile(r"^(ing|goe$|nz|new[-_]?zealand|tromp|tt$)|[应應]氏|응씨")
_VARIANTS = re.compile(r"button|ancient|stone[-_]?scoring|还棋头|還棋頭")


def read_rules(value: str) -> tuple[RuleSet, KoRule] | None:
    text = squeezed(value[:200])
    if found := _LONG.match(text):
        by_area: RuleSet = "aga" if "whbn-1" in text else "chinese" if "whbn" in text else "area"
        ko: KoRule = next((ko for ko, name in _KOS.items() if name == found[1].upper()), "superko")
        return "japanese" if found[2] == "territory" else by_area, ko
    for pattern, scoring, own_ko in _SPELLINGS:
        if re.search(pattern, text):
            return scoring, own_ko or usual_ko(scoring)
    return None


def doubts_about(value: str) -> list[GosError]:
    """A warning for each part of these rules that GOs does not play."""
    text, name = squeezed(value[:200]), value[:80]
    if not (rules := read_rules(value)):
        unknown = GosError(
            "sgf_rules_unknown",
            'GOs does not know the rules "{rules}", and counts by area.',
            rules=name,
        )
        return [unknown] if text else []
    if _LONG.match(text):
        played = _PART.findall(f"ko{_KOS[rules[1]]}{_LONG_ENDS[rules[0]]}".lower())
        others = (it for it in _PART.findall(text) if not (it in played or _HARMLESS.fullmatch(it)))
        parts = [_PREFIX.sub(lambda found: found[1] + found[2].upper(), it) for it in others]
    else:
        parts = _VARIANTS.findall(text)
    doubts = [
        GosError(
            "sgf_rule_ignored",
            'GOs does not play "{part}" of the rules "{rules}", so its count may differ.',
            part=part,
            rules=name,
        )
        for part in parts
        if part != "sui1"
    ]
    if "sui1" in parts or _WITH_SUICIDE.search(text):
        doubts.append(
            GosError(
                "sgf_rule_suicide",
                'The rules "{rules}" allow suicide (sui1). GOs replays one, but does not play it.',
                rules=name,
            )
        )
    return doubts


def rules_name(rules: Rules) -> str:
    # Without a handicap, nothing tells plain area scoring from Chinese rules.
    scoring = "chinese" if rules.scoring == "area" and rules.handicap < 2 else rules.scoring
    if scoring in NAMES and rules.ko == usual_ko(scoring):
        return NAMES[scoring]
    return f"ko{_KOS[rules.ko]}{_LONG_ENDS[rules.scoring]}"
