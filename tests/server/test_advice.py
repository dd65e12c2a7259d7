from tests.server.client import code_of


def test_hints_an_estimate_and_a_review_come_from_the_analyst(client, tmp_path):
    while client.call("compileSearch")["share"] < 1:
        pass
    client.create(tmp_path, size=9)
    client.play((0, 0), (4, 4))
    client.act("hint", region=[[1, 1], [1, 2]])
    assert {tuple(hint["line"][0]) for hint in client.status["hints"]} <= {(1, 1), (1, 2)}
    assert client.status["hints"][0]["lead"] < 0
    client.act("estimate")
    assert client.status["estimate"]["lead"] < 0
    client.act("review")
    review = client.status["review"]
    assert (review["complete"], len(review["leads"])) == (True, 3)
    assert (review["analyst"], review["rough"], review["left"]) == ("GOs", False, 0)
    assert (review["mistakes"][0]["depth"], review["mistakes"][0]["player"]) == (1, 1)
    client.act("retry", step="begin", side=1)
    client.act("play", text="C5")
    retry = client.status["retry"]
    assert (retry["tries"][0]["points"] < retry["points"], client.points[0]) == (True, (0, 0))
    client.act("retry", step="leave")
    client.act("keepAnalysis")

    client.act("goto", node=0)
    client.play((1, 1))
    assert (client.status["review"]["complete"], client.status["review"]["mistakes"]) == (False, [])
    client.act("analyseLive", on=True)
    client.until(lambda: client.status["hints"])
    client.act("cancel", what="advice")
    assert (client.status["analysingLive"], client.status["hints"]) == (False, [])


def test_a_hint_s_line_comes_with_its_captures(client, tmp_path):
    client.create(tmp_path, size=5)
    client.play((0, 1), (0, 0))
    client.act("hint", region=[[1, 0]])
    assert client.status["hints"][0]["captures"][0] == [0, [0, 0]]


def test_on_a_board_where_it_is_rough_a_review_is_a_graph_alone(client, tmp_path):
    client.create(tmp_path, size=5)
    client.play((0, 0), (2, 2))
    client.act("review")
    review = client.status["review"]
    assert (review["complete"], review["rough"], review["mistakes"]) == (True, True, [])
    assert review["leads"][0][1] - review["leads"][1][1] > 5


def test_a_deeper_review_keeps_the_graph_while_it_runs_and_once_cancelled(client, tmp_path):
    client.create(tmp_path, size=5)
    client.play((1, 1), (2, 2))
    client.act("review")
    client.send("reviewDeeper", game=client.game)
    client.until(lambda: client.status["review"]["running"])
    assert client.status["review"]["left"] > 0
    client.act("cancel", what="review")
    review = client.status["review"]
    assert (review["running"], review["complete"], len(review["leads"])) == (False, True, 3)


def test_a_cancelled_review_says_that_it_is_partial(client, tmp_path):
    client.create(tmp_path, size=5)
    client.play(*[(row, column) for row in (1, 3) for column in range(5)])
    client.send("review", game=client.game)
    client.until(lambda: client.status["review"] and client.status["review"]["leads"])
    client.act("cancel", what="review")
    assert (client.status["review"]["running"], client.status["review"]["complete"]) == (
        False,
        False,
    )


def test_a_huge_board_has_no_review(client, tmp_path):
    client.create(tmp_path, dimension=11, size=19)
    assert code_of(client.act, "review") == "review_too_large"


def test_the_editor_s_models_are_reached_through_the_client(client):
    assert client.call("models", provider="vscode") == {"models": []}
    request = client.send("testModel", provider="vscode", model="tiny")
    client.until(lambda: client.asked)
    client.write(id=client.asked[0]["id"], result={"failure": "Blocked"})
    assert code_of(client.reply, request) == "llm_rate_limit"
