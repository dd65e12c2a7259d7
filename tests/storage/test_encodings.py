"""From bytes to text, and back without loss."""

from pathlib import Path

import pytest

from gos_engine import Color, GosError
from gos_engine.storage.sgf.collection import Collection
from gos_engine.storage.sgf.encoding import decode
from tests.storage.names_by_encoding import DECLARATIONS, NAMES, records
from tests.storage.trees import codes, from_sgf

PATH = Path("game.sgf")


def names(kifu):
    return tuple(kifu.header.seats[color].name for color in Color)


def commented(data, comment, encoding=None, index=0):
    """The file once a comment has been added and saved."""
    collection = Collection(data, PATH, encoding)
    kifu, _ = collection.game(index)
    kifu.end.node.comment = comment
    return collection.encode({index: kifu})


@pytest.mark.parametrize("encoding", NAMES)
def test_a_true_ca_is_taken(encoding):
    for data, expected in records(encoding, encoding):
        assert names(from_sgf(data)[0]) == expected


@pytest.mark.parametrize("declared", DECLARATIONS)
def test_utf8_wins_over_a_stale_ca(declared):
    for encoding in ("gb18030", "big5", "shift_jis", "euc_kr"):
        for data, expected in records(encoding, declared, alone=True):
            assert names(from_sgf(data.decode(encoding))[0]) == expected


@pytest.mark.parametrize("declared", ["", "UTF-8", "ISO-8859-1", "klingon"])
@pytest.mark.parametrize("encoding", NAMES)
def test_ample_text_is_read_under_a_ca_that_it_does_not_fit(encoding, declared):
    data = f"(;CA[{declared}]C[{NAMES[encoding]}];B[aa])".encode(encoding)
    assert from_sgf(data)[0].root.comment == NAMES[encoding]


@pytest.mark.parametrize("encoding", NAMES)
def test_the_length_of_a_game_does_not_sway_the_guess(encoding):
    short, long = (
        [decode(it)[0].encoding for it, _ in records(encoding, "", moves=n)] for n in (2, 300)
    )
    assert short == long


def test_a_comment_that_is_repeated_does_not_sway_the_guess():
    kifu, _ = from_sgf(("(;" + ";B[]C[正解]" * 300 + ")").encode("gbk"))
    assert kifu.end.node.comment == "正解"


def test_the_encoding_is_reported_and_can_be_named():
    def reading(data, encoding=None):
        collection = Collection(data, Path("game.sgf"), encoding)
        return collection.encoding, collection.guessed, names(collection.game(0)[0])[0]

    assert reading(b"(;PB[Ann])") == ("utf-8", False, "Ann")
    assert reading("(;PB[이세돌])".encode("cp949")) == ("cp949", True, "이세돌")
    assert reading("(;CA[EUC-KR]PB[이세돌])".encode("cp949")) == ("cp949", False, "이세돌")
    assert reading("(;CA[EUC-KR]PB[古力])".encode("gbk"), "GBK") == ("gbk", False, "古力")
    for name in ("klingon", "hex", "\0"):
        with pytest.raises(GosError, match="no encoding"):
            reading(b"(;PB[Ann])", name)


@pytest.mark.parametrize(
    ("encoding", "declared", "name"),
    [
        *[(wide, "GB2312", "柯洁") for wide in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be")],
        ("utf-8", "ISO-8859-1", "André"),
        ("latin-1", "", "José García"),
        ("gbk", "GB2312", "时越"),  # these bytes are UTF-8 too
        ("utf-8", "", "Иван"),
        ("cp1251", "", "Александр Динерштейн"),
        ("koi8-r", "KOI8-R", "Илья"),
        ("iso8859-2", "ISO-8859-2", "Łukasz Wąs"),
        ("euc_jp", "", "進藤ヒカル"),
        ("iso2022_jp", "ISO-2022-JP", "井山"),
        ("euc_kr", "EUC-KR", "曺薰鉉"),
        ("gb2312", "GB2312", "邬斐"),
        ("shift_jis", "Shift_JIS", "冨嶌滉"),
        ("utf-8", "unicode_escape", "é"),
    ],
)
def test_other_encodings(encoding, declared, name):
    assert names(from_sgf(f"(;CA[{declared}]PB[{name}])".encode(encoding))[0])[0] == name


def test_a_name_cut_inside_a_character_spoils_nothing_else():
    kifu, warnings = from_sgf("(;PW[白方棋手]PB[黑方棋".encode()[:-1] + b"];B[aa])")
    assert names(kifu) == ("黑方\ufffd", "白方棋手")
    assert codes(warnings) == ["sgf_broken_text"]


def test_second_bytes_escaped_by_a_program_that_sees_only_bytes():
    data = "(;CA[SJIS]PB[代表];B[aa])".encode("cp932").replace(b"\\", b"\\\\")
    assert names(from_sgf(data)[0])[0] == "代表"


def test_joined_files_keep_their_own_encodings():
    data = "(;CA[GBK]PB[古力])\n".encode("gbk") + "(;CA[EUC-KR]PB[최정])".encode("euc_kr")
    assert [names(from_sgf(data, index)[0])[0] for index in (0, 1)] == ["古力", "최정"]


@pytest.mark.parametrize("declared", ["", "UTF-8"])
@pytest.mark.parametrize("encoding", NAMES)
def test_no_guess_destroys_a_name_whatever_is_added(encoding, declared):
    comment = "好 좋다 é ¢ 😀 &#233; \\ ]"
    for data, expected in records(encoding, declared):
        before, saved = Collection(data, PATH), commented(data, comment)
        after = Collection(saved, PATH)
        assert (after.encoding, after.guessed) == (before.encoding, before.guessed)
        assert after.game(0)[0].end.node.comment == comment
        assert all(name.encode(encoding) in saved for name in expected)


def test_a_wrong_guess_can_be_put_right_after_saving():
    data = "(;GOSCA[cp1251]PB[José García];B[aa])".encode("latin-1")
    assert names(from_sgf(data)[0])[0] == "Josй Garcнa"
    saved = commented(data, "妙手")
    assert b"&#22937;&#25163;" in saved and b"CA[UTF-8]" not in saved
    confirmed = Collection(saved, PATH, "latin-1").encode({}).decode()
    assert "PB[José García]" in confirmed and "C[妙手]" in confirmed
    assert "CA[UTF-8]" in confirmed and "GOSCA" not in confirmed


def test_other_programs_read_new_text_in_a_guessed_file():
    saved = commented(f"(;C[{NAMES['gb18030']}];B[aa])".encode("gbk"), "妙手")
    assert "C[妙手]" in saved.decode("gbk")


@pytest.mark.parametrize(
    ("name", "comment", "encoding", "label"),
    [
        ("José", "déjà", "latin-1", "CA[ISO-8859-1]"),
        ("José", "妙手", "utf-8", "CA[UTF-8]"),
        ("Ann", "déjà", "utf-8", "CA[UTF-8]"),
    ],
)
def test_a_declared_encoding_stays_while_it_will_do(name, comment, encoding, label):
    data = f"(;CA[ISO-8859-1]PB[{name}];B[aa])".encode("latin-1")
    text = commented(data, comment).decode(encoding)
    assert label in text and f"PB[{name}]" in text and f"C[{comment}]" in text


def test_references_in_another_programs_file_stay_text():
    data = "(;CA[Latin1]PB[José &#233;])".encode("latin-1")
    assert names(from_sgf(data)[0])[0] == "José &#233;"


def test_joined_files_are_saved_in_their_own_encodings():
    first, second = "(;CA[GBK]PB[古力])\n".encode("gbk"), "(;CA[UTF-8]PB[이세돌])".encode("cp949")
    saved = commented(first + second, "妙手", index=1)
    assert saved.startswith(first) and "이세돌".encode("cp949") in saved
    assert from_sgf(saved, 1)[0].root.comment == "妙手"


def test_escaped_second_bytes_are_escaped_again():
    data = "(;CA[SJIS]PB[代表];B[aa])".encode("cp932").replace(b"\\", b"\\\\")
    assert "能".encode("cp932") + b"\\]" in commented(data, "能")
