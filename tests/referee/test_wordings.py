"""How families really talk. Each list is one meaning, with " | " between its wordings."""

import pytest

ASK, GO_FISH, CATCH = ["Ben, any sevens?"], ["Ben, any sevens?", "Go fish"], ["Ben, any sevens?", "Two"]

MEANINGS = [
    (
        [],
        {"intent": "ask", "player": "Ben", "rank": "7"},
        """ben you got any 7s | Ben, could I possibly trouble you for your sevens? | gimme your sevens ben
        | um ben um do you um have any uh sevens | sevens, Ben? | Does Ben have any sevens? | Ben do you gots any sevens
        | Ben, you wouldn't happen to have any sevens, would you? | Ben, are you having any sevens? | BEN ANY SEVEN'S!!!
        | Grandpa, no wait, Ben, got any sevens | Ben, got any nines, sorry, sevens? | Ben yaar give sevens na
        | Ben, stop giggling, do you have any sevens | ben chuck us your sevens | can I have a seven from Ben
        | Ben, you have sevens, no? | How are you off for sevens, Ben? | Not you, Grandpa. Ben, got a seven?
        | Ben, please can I has a seven? | Got any sevens, Grandpa? Sorry, I mean Ben
        | Ben, send those sevens my way""",
    ),
    (
        ASK,
        {"intent": "go_fish"},
        """go fish maya | noooo | gooo fiiish | Sorry sweetheart, go fish | I ain't got any | yeah nah | afraid not
        | Let me look... no | I am not having | Off you go to the pond | No, Maya | not a single one
        | Me no have sevens | Not a sausage | Sevens? Nope | Not there, yaar. Pick from the pile""",
    ),
    (
        ASK,
        {"intent": "give", "count": None},
        "yep | aw man, yes | How did you know? Here | nah yeah | you got me | all yours | as a matter of fact I do",
    ),
    (
        ASK,
        {"intent": "give", "count": 2},
        "a couple | take both | yep, two of 'em | not one but two | three, no wait, two | ugh there go my two sevens",
    ),
    (
        GO_FISH,
        {"intent": "lucky"},
        "I fished my wish | wait, I got a seven | guess what, I got a seven | I have a seven | She got it | seven!",
    ),
    (GO_FISH, {"intent": "miss"}, "nope | rats | not what I wanted | I got a four | I almost got it"),
    (GO_FISH, {"intent": "give", "count": 1}, "oh wait, I do have one | sorry I have one | I do have a seven"),
    (
        CATCH,
        {"intent": "book", "player": "Maya", "rank": "7"},
        "book! | four of a kind! | sevens are done | down go the sevens | thank you, that's a book of sevens",
    ),
    (CATCH, {"intent": "give", "count": 1}, "sorry, one | he only gave me one | oops I only had one | one, not two"),
    (CATCH, {"intent": "give", "count": 3}, "oh and another one | one more"),
    (
        ASK,
        {"intent": "ask", "player": "Ben", "rank": "9"},
        """No, Maya asked for nines | wait I mean nines | scratch that, nines | you heard wrong, it's nines
        | actually can I have nines instead | no silly, I said nines""",
    ),
    (
        ASK,
        {"intent": "ask", "player": "Grandpa", "rank": "7"},
        "no, Grandpa | not you Ben, Grandpa | she's asking Grandpa",
    ),
    (ASK, {"intent": "undo"}, "take that back | strike that | that's wrong | wait wait go back | I didn't ask yet"),
    (
        [],
        {"intent": "turn_is", "player": "Ben"},
        "it's not Maya's turn it's Ben's | it is Ben's chance | no, I said Ben",
    ),
    ([], {"intent": "ask", "player": "Grandpa", "rank": "5"}, "granpa do you have any fives | Grandad, got a five?"),
    (
        ["Maya has four kings"],
        {"intent": "book_is", "player": "Ben", "rank": "K"},
        "Ben: that's my book | no Ben has the kings",
    ),
    (["Maya has four kings"], {"intent": "no_book", "player": "Maya", "rank": "K"}, "no book | that wasn't a book"),
]
CHATTER = """lucky you | that was ace | give me five | Ben, do you have any homework? | Grandpa used to go fishing
| I love Go Fish | No, you can't have a biscuit | Ben has the kings | it's ten past four | the queen is on television
| two minutes | we had fish last night | who ate the last one
| Dinner's at six | Ben, sit down | Ben, two more bites | I've got two sisters"""


def wordings(text):
    return [wording.strip() for wording in text.split("|")]


@pytest.mark.parametrize(
    ("before", "meaning", "words"),
    [(before, meaning, words) for before, meaning, text in MEANINGS for words in wordings(text)],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wording_is_understood(three, before, meaning, words):
    three.says(*before, words)
    assert three.understood == meaning


@pytest.mark.parametrize("before", [[], ASK, GO_FISH], ids=["ask due", "answer due", "drawing"])
@pytest.mark.parametrize("words", wordings(CHATTER))
def test_chatter_with_game_words_moves_nothing(three, before, words):
    three.says(*before)
    assert (three.says(words), three.understood) == ("", None)


@pytest.mark.parametrize("before", [[], ASK, GO_FISH], ids=["ask due", "answer due", "drawing"])
@pytest.mark.parametrize("words", ["if I had a seven I'd be happy", "but there was no one"])
def test_chatter_that_could_pass_for_a_no_gets_a_question_at_most(three, before, words):
    three.says(*before)
    state = three.state
    three.says(words)
    assert (three.state, three.understood) == (state, None)
