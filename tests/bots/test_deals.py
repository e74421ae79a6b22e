from dataclasses import replace

from assistant import SolverTimeoutError
from assistant.bridge import Alert, Auction, Deal, Player
from tests import seasons
from tui.sources import SAMPLE

HAND = "AKJ643.92.75.KQ3"


def fields(result):
    [embed] = result.response.embeds
    return {field.name: field.value for field in embed.fields}


async def test_a_typed_deal_gets_points_tricks_and_par(server):
    result = await server.member.slash(server.channel, "deal", cards=seasons.DEAL)
    assert not result.ephemeral
    assert "♠ AKJ643" in result.response.embeds[0].description
    assert "NS: 28 Work (game)" in fields(result)["Points"]
    assert "Predicted tricks" in fields(result)
    assert "Par NS +1520, 7NT by N or S" in fields(result)["Exact tricks"]


async def test_one_hand_gets_what_partner_needs(server):
    result = await server.member.slash(server.channel, "deal", cards=HAND)
    assert "partner needs 13 for game" in fields(result)["Points"]
    assert "Exact tricks" not in fields(result)


async def test_the_prediction_stands_when_the_solver_runs_out_of_time(
    simcord_bot, server, monkeypatch
):
    async def overrun(board):
        raise SolverTimeoutError("The solver did not finish within 30 s.")

    monkeypatch.setattr(simcord_bot.engine, "solve", overrun)
    file = ("sample.pbn", SAMPLE.read_bytes())
    result = await server.member.slash(server.channel, "deal", file=file, board="3")
    assert result.response.embeds[0].title == "Board 3"
    assert "Predicted tricks" in fields(result)
    assert "did not finish" in fields(result)["No exact tricks"]


async def test_bad_input_gets_a_sentence(server):
    result = await server.member.slash(server.channel, "deal", cards="AKJ6432.92.75.KQ3")
    assert "14 cards" in result.response.content
    result = await server.member.slash(server.channel, "deal")
    assert result.ephemeral
    assert "either cards or a file" in result.response.content


async def test_a_path_is_never_read_from_the_host(server):
    result = await server.member.slash(server.channel, "deal", cards=str(SAMPLE))
    assert result.response.embeds == []
    assert "AKJ643" not in result.response.content


async def test_hostile_text_breaks_no_layout_or_limit(server):
    board, shout = seasons.board(1), "```@everyone [x](https://example.org) " * 40
    alerts = tuple(Alert(index, shout) for index in range(6))
    board = replace(
        board,
        number=shout,
        deal=Deal((None, None, None, board.deal.hands[3])),
        players=(Player(shout),) * 4,
        auction=Auction(board.dealer, board.auction.calls, alerts),
    )
    file = ("board.jsonl", seasons.text([board]).encode())
    result = await server.member.slash(server.channel, "deal", file=file)
    assert result.response.embeds[0].description.count("```") == 2
    assert "@everyone" not in fields(result)["Explanations"]
    assert "https://" not in fields(result)["Explanations"]


async def test_follow_up_questions_keep_each_channels_deal(server):
    ask, file = server.member.slash, ("sample.pbn", SAMPLE.read_bytes())
    shown = await ask(server.channel, "ask", question="board 3", file=file)
    assert shown.response.attachments[0].description.startswith("Board 3: N:KQJ975")
    result = await ask(server.channel, "ask", question="points for EW")
    assert "26 Work" in result.response.embeds[0].description
    result = await ask(server.guild.create_text_channel("other"), "ask", question="points")
    assert "needs a deal" in result.response.content
    result = await ask(server.channel, "ask", question="who is cheating")
    assert "nearest questions" in result.response.content


async def test_a_long_answer_is_cut_to_fit(server):
    crowd = [replace(seasons.board(1, f"`{n}" * 200), tricks=n % 14) for n in range(300)]
    file = ("event.jsonl", seasons.text(crowd).encode())
    result = await server.member.slash(server.channel, "ask", question="traveller", file=file)
    assert result.response.embeds[0].description.count("```") == 2
    assert "more." in result.response.embeds[0].description


async def test_an_unexpected_failure_is_logged_and_not_shown(
    simcord_bot, server, monkeypatch, caplog
):
    async def fail(board):
        raise seasons.PlantedError("a secret path")

    monkeypatch.setattr(simcord_bot.engine, "points", fail)
    result = await server.member.slash(server.channel, "deal", cards=HAND)
    assert result.response.content.startswith("Something went wrong")
    assert "a secret path" in caplog.text
