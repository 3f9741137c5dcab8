import pytest

SO_FAR = (
    *("Ben, any tens?", "I have three", "I have a book of tens", "Grandpa, any fives?", "Go fish", "..."),
    *("Grandpa, any kings?", "Just one", "Maya, any twos?", "Go fish", "I got it", "Ben has a book of twos"),
    *("Maya, any aces?", "Go fish", "...", "Ben, any nines?", "Go fish", "..."),
)

MOVES = (
    "Maya asked Grandpa for fives, and went fishing.",
    "Ben got one king from Grandpa.",
    "Ben asked Maya for twos, and went fishing. Ben drew it. Ben laid twos.",
    "Ben asked Maya for aces, and went fishing.",
    "Grandpa asked Ben for nines, and went fishing.",
)
SCORE, STOCK = "Maya has one book, Ben has one book and Grandpa has none.", "Twenty seven cards are left in the stock."


@pytest.mark.parametrize(
    ("wordings", "answer"),
    [
        (("Catch me up", "What did I miss?", "Where are we up to?"), f"{SCORE} {STOCK} {MOVES[-1]} "),
        (("What were the last five moves?", "Tell me the last five moves"), " ".join(MOVES)),
        (("What was the last move?",), MOVES[-1]),
        (("What did Maya ask for?",), MOVES[0]),
        (("Who's playing?", "Who is on my left?"), "Going round to the left: Maya, Ben and Grandpa."),
        (
            ("How many cards does everyone have?",),
            "Maya has seven cards. Ben has three cards. Grandpa has seven cards.",
        ),
        (("Who has which books?", "What books does everyone have?"), "Maya has tens. Ben has twos."),
        (("How many cards does Ben have?", "How many cards has Ben got?"), "Ben has three cards."),
        (("Which cards are still in play?", "What's left to get?"), "Everything but twos and tens."),
        (("Are the tens still in play?",), "The tens are already down."),
    ],
)
def test_each_is_answered_briefly_and_changes_nothing(three, wordings, answer):
    three.says(*SO_FAR)
    before = list(three.host.referee.position.timeline)
    for wording in wordings:
        assert three.says(wording).startswith(answer)
        assert len(three.said.split()) <= len(answer.split()) + 3
    assert three.host.referee.position.timeline == before
