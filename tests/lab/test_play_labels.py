from assistant import formats
from assistant.bridge import Card
from lab import play_labels

DEAL = "N:AKJ643.92.75.KQ3 Q5.KQJ7.KT92.T84 T97.A63.AQ4.AJ62 82.T854.J863.975"


def boards(tmp_path, *plays):
    path = tmp_path / "boards.lin"
    hands = "3ST97HA63DAQ4CAJ62,S82HT854DJ863C975,SAKJ643H92D75CKQ3,"
    auction = "mb|4S|mb|p|mb|p|mb|p|"
    cards = ["".join(f"pc|{card}|" for card in play.split()) for play in plays]
    path.write_text("".join(f"qx|o1|md|{hands}|sv|o|{auction}{each}pg||\n" for each in cards))
    return list(formats.read([path]))


def test_every_legal_card_is_valued_for_declarer(tmp_path):
    file = tmp_path / "made.plays"
    [play] = play_labels.unsolved(file, boards(tmp_path, "HK HA H4 H2 ST S2"))
    assert str(play.deal) == DEAL
    assert list(play_labels.extend(file, [play])) == [1]
    values = play_labels.unpack(play, play_labels.read(file)[play_labels.key_of(play)])
    assert [len(turn) for turn in values] == [13, 3, 4, 2, 12, 2]
    assert set(values[0].values()) == {13}
    assert values[1] == {Card.parse("HA"): 13, Card.parse("H6"): 12, Card.parse("H3"): 12}


def test_a_record_cut_short_is_solved_again(tmp_path):
    file, played = tmp_path / "made.plays", boards(tmp_path, "HK HA", "DT", "C4 C2 C9")
    list(play_labels.extend(file, play_labels.unsolved(file, played)))
    whole = file.read_bytes()
    file.write_bytes(whole[:-3])
    assert list(play_labels.extend(file, play_labels.unsolved(file, played))) == [1]
    assert file.read_bytes() == whole
