from gos_engine import load
from tests.server.client import code_of


def test_a_finished_review_is_written_in_the_preferred_language(client, tmp_path):
    game, page, record = (tmp_path / name for name in ("game.sgf", "a.html", "a.sgf"))
    game.write_text(source := "(;SZ[3]PB[Ann];B[bb]C[Mine])")
    client.call("configure", language="zh")
    client.call("open", path=str(game))

    def refusal(path):
        return code_of(client.act, "exportReview", path=str(path))

    assert refusal(page) == "review_unfinished"
    client.act("review")
    assert (refusal(game), refusal(tmp_path / "a.svg")) == ("review_over_game", "review_suffix")
    page.write_text("The save dialogue has asked about this.")
    for path in (page, record):
        client.act("exportReview", path=str(path))
        assert all(text in path.read_text("utf-8") for text in ("内置引擎复盘", "Ann", "Mine"))
    assert load(record).moves == load(game).moves and game.read_text() == source
    client.play((0, 0))
    assert refusal(page) == "review_unfinished"
