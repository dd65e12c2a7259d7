"""How surprising a piece of text would be in a Go record, in bits.

The same bytes are often valid in several legacy encodings, and a record may hold no more of them
than two names. Each national standard already ranks its characters in a first and a second level.
On top of that come short model-written lists of what names and talk of Go are made of.
"""

import contextlib
import functools
import math
import re
import unicodedata
from typing import NamedTuple


class Script(NamedTuple):
    ranked_by: str  # the codec whose layout gives the levels
    first_level: range
    frequent: str


SIMPLIFIED = Script(
    "gb2312",
    range(0xB0A1, 0xD7FA),
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾田董潘袁蔡蒋余于杜叶程魏苏吕丁"
    "任卢姚沈钟姜崔谭陆范汪廖石金贾夏方邹孟白秦邱江尹薛段雷龙史陶贺毛顾邵万钱严戴孔常古柯聂芮俞柁檀"
    "芈连辜党时申朴井山藤伟芳敏静丽强磊军洋勇杰涛明超秀平刚华文玉建国志海春晓小大天子一云飞宇浩俊峰"
    "鹏辉东清源卫昊力洁越廷昱豪星睿羊耀烨熹泽锐昌镐世真莹龙阳光新永家嘉元成安德庆生雨思佳欣晨博轩"
    "围棋黑手局对胜负段级先后贴目半中盘劫角边活死眼提吃打定式布官着步杯赛战届第轮决名人院业方的是不"
    "了在有这我你他好也就要可以上下到个们来为和很年月日分秒二三四五六七八九十北京老师题正解失败变化",
)
TRADITIONAL = Script(
    "big5",
    range(0xA440, 0xC67F),
    "王李張劉陳楊黃趙吳周徐孫馬朱胡郭何林高羅鄭梁謝宋唐許鄧韓馮曹彭曾田董潘袁蔡蔣余杜葉程魏蘇呂丁"
    "任盧姚沈鍾姜崔陸范汪廖石金夏方白邱江蕭賴洪莊簡游詹施柯古聶俞偉芳敏麗強勇傑明秀平華文玉建國志海"
    "春曉小大天子一雲宇浩俊峰東清源衛力潔豪勳銘元均皓立誠正彥君士冠宏家嘉佳怡雅婷美淑惠信哲翔祥永"
    "昌世龍光新成安德慶生圍棋黑手局對勝負段級先後貼目半中盤劫角邊活死眼提吃打定式布官著步盃賽戰屆第"
    "輪決名人院業的是不了在有這我你他好也就要可以上下到個們來為和很年月日分秒二三四五六七八九十台灣"
    "北老師題解失敗變化",
)
JAPANESE = Script(
    "shift_jis",
    range(0x889F, 0x9873),
    "佐藤鈴木高橋田中伊渡辺山本村小林加吉松井口清水森池石川前岡長谷野原島崎宮内大竹武坂沢澤依羽根結城"
    "河芝上仲邑関趙張王呉謝許一力遼虎丸裕太敬吾秀策和道行栄男治勲光正樹夫雄郎子美直紀基聡明彦之也介"
    "平真里菜愛咲健志信幸義英昭三二四五六七八九十囲碁棋黒白手局対勝負段級先後番目半押名人因坊聖座天元"
    "戦期第回院日年月時間分秒初定死活問題解失敗図変化決者"
    "あいうえおかがきくけこさしすせそただちっつてでとどなにのはまみもやよらりるれろわをん"
    "アイウカキクコサシスタツトナハマミラリルロンー",
)
KOREAN = Script(
    "euc_kr",
    range(0xB0A1, 0xC8FF),
    "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민진지엄채원천방공"
    "현함변염여추도소석선설마길연위표명기반나왕금옥육인맹제모목세돌창호훈환준영수철동상재승용희혁일태"
    "광규경병종은미혜숙순자아예빈봉치형욱근범찬건식열운대국바둑흑단급초회전결불계집덤패귀변중앙사활맥"
    "포끝내점착의가을를에는다로으습니입것그있없좋면게서요리시어해만과와적보부분간년월본원번째선후실",
)

_KANA = re.compile("[ぁ-んァ-ヶ]")
_PUNCTUATION = "　、。，．・·：；？！（）「」『』【】《》“”‘’…—～＋－々０１２３４５６７８９"
_WESTERN = dict.fromkeys("àâãåæçèêëìîïðòôõøùûýþœšž", 7.5) | dict.fromkeys("éáíóúäöüßñ", 5.5)
_CYRILLIC = dict.fromkeys("оеаинтсрвлк", 4) | dict.fromkeys("фщъэёђѓєѕїјљњћќўџґ", 9)
_SIGNS = "½°©«»¿¡ºª´·×’‘“”–—…€£§\xa0"

_ASCII_BITS = 4.5
_RARE_BITS = 21
_RARE_HAN_BITS = 17  # in the declared encoding: names do have rare ideographs
_BROKEN_BITS = 32
_ODD_CASE_BITS = 8
_GLUED_BITS = 7  # for a Latin letter that touches another script


def _is_han(char: str) -> bool:
    return "\u4e00" <= char <= "\u9fff"


@functools.cache
def _bits_of(script: Script) -> dict[str, float]:
    level = []
    for code in script.first_level:
        with contextlib.suppress(UnicodeDecodeError):
            level.append(code.to_bytes(2).decode(script.ranked_by))
    bits = dict.fromkeys(level, math.log2(len(level) / (0.1 if script is KOREAN else 0.3)))
    if script is JAPANESE:
        bits |= {chr(code): 10 for code in range(0x3041, 0x30F7) if _KANA.match(chr(code))}
        bits |= dict.fromkeys(map(chr, range(0xFF66, 0xFFA0)), 11)  # half-width katakana
    if script is KOREAN:  # names are also written in hanja
        bits |= dict.fromkeys(filter(_is_han, TRADITIONAL.frequent + JAPANESE.frequent), 13)
    frequent = set(script.frequent)
    bits |= dict.fromkeys(frequent, math.log2(len(frequent) / 0.6))
    return bits | dict.fromkeys(_PUNCTUATION, 9)


def _odd_bits(char: str) -> float:
    broken = char == "\ufffd" or unicodedata.category(char) in ("Cc", "Co", "Cn")
    return _ASCII_BITS if char.isascii() else _BROKEN_BITS if broken else _RARE_BITS


def _is_latin(char: str) -> bool:
    return char.isalpha() and char < "\u0250"


def east_asian_bits(text: str, script: Script, declared: bool) -> float:
    known = _bits_of(script)
    glued = len(re.findall(r"(?<=[A-Za-z])[^\0-\x7f]|[^\0-\x7f](?=[A-Za-z])", text))
    return glued * _GLUED_BITS + sum(
        known.get(char) or (_RARE_HAN_BITS if declared and _is_han(char) else _odd_bits(char))
        for char in text
    )


def alphabetic_bits(text: str, western: bool) -> float:
    """For one-byte encodings. `western` expects the letters of Western Europe above all."""
    total = 0.0
    for before, char in zip(f" {text}", text, strict=False):
        if char in _SIGNS:
            total += 9 + 5 * (not before.isascii())
        elif char.isascii() or not char.isalpha():
            total += _odd_bits(char)
        elif _is_latin(char):
            # Accents come one at a time among plain letters.
            total += _WESTERN.get(char.lower(), 12) if western else 7.5
            total += 5 * (not before.isascii()) + 2 * char.isupper()
        else:
            total += _CYRILLIC.get(char.lower(), 6.5)
            total += 2 * char.isupper() if before.isalpha() else 3 * char.islower()
        if before.isalpha() and char.isalpha():
            total += _GLUED_BITS * (_is_latin(before) != _is_latin(char))
    return total + _ODD_CASE_BITS * _odd_cases(text)


def _odd_cases(text: str) -> int:
    """Changes of case inside words, other than after a first capital."""
    cases = "".join("A" if char.isupper() else "a" if char.islower() else " " for char in text)
    return cases.count("aA") + cases.count("AAa")
