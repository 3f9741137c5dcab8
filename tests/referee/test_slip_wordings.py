"""Many ways of saying each thing about a slip."""

import pytest

BEN_DENIED_TENS = ("Ben, any tens?", "Go fish")
LATER = (*BEN_DENIED_TENS, "Grandpa, any fives?", "Go fish")


def wordings(text):
    return pytest.mark.parametrize("words", text.strip().replace("\n", "|").split("|"))


def flagged(table):
    return [(flag["kind"], flag["player"]) for flag in table.flags]


@wordings("""
Ben had a ten!|Hey, Ben had a ten all along!|Ben did have a ten|But Ben had tens!|Wait, Ben was holding a ten
Ben lied, he had a ten|Ben lied about the tens|Ben cheated, he had a ten|Ben, you had a ten!|You had a ten, Ben
Ben kept a ten|Ben held back a ten|Ben was hiding a ten|Ben didn't hand over his ten|Ben didn't give me his tens
Ben had a ten when I asked him|Ben had a ten and didn't give it to me|Ben had a ten and he said go fish
Ben said go fish but he had a ten|Ben should have given me his ten|Ben should have given Maya a ten
Ben actually had a ten|Ben: Sorry, I had a ten after all|Ben: I did have a ten|Ben: I forgot I had a ten
Ben: I missed a ten|Ben: I didn't see my ten|Ben withheld a ten|Ben didn't give Maya his ten|Ben was lying about tens
Referee, Ben had a ten|I think Ben had a ten|Ben had a ten in his hand|He had a ten!|Ben had one!
Ben had tens the whole time|Ben forgot to give me his ten|Ben kept back a card
""")
def test_a_card_kept_back(three, words):
    three.says(*LATER, words)
    assert flagged(three) == [("withheld", "Ben")]


@wordings("""
Maya doesn't have a ten|Maya didn't have any tens|Maya asked for tens but she doesn't have any
Maya asked for a card she doesn't have|Maya asked for tens and she has none|Maya doesn't even have a ten
Maya, you don't have any tens|Maya, you don't even have a ten!|You can't ask for tens, you don't have any
She doesn't have any tens|Maya: oops, I don't actually have a ten|Maya: I asked for tens but I don't have one
I asked for a card I don't have|Maya has no tens|Maya had no tens|Maya hasn't got any tens|Maya hasn't got a ten
Maya isn't holding any tens|Maya doesn't hold a ten|Maya asked for a rank she doesn't hold
Maya asked without having a ten|Maya wasn't allowed to ask for tens|Maya didn't have a ten when she asked
Maya asked for tens without having any|Maya: I didn't have any tens|Maya lied, she has no tens
Maya asked for something she didn't have
""")
def test_an_ask_for_a_rank_not_held(three, words):
    three.says("Ben, any tens?", "Two", words)
    assert flagged(three) == [("dishonest_ask", "Maya")]


@wordings("""
It wasn't her turn|it wasn't Maya's turn|That was out of turn|Maya went out of turn|Maya asked out of turn
It's not your turn, Maya|It's not Maya's turn|Hey, it's not your go!|It wasn't her go|Maya, it wasn't your turn
She asked out of turn|Maya: sorry, it wasn't my turn|Maya: I asked out of turn|Maya played out of turn
That wasn't Maya's turn|Maya asked when it was Ben's turn|Maya took Ben's turn|Wait, it wasn't Maya's turn to ask
It isn't her turn|It's not her turn yet|Maya's out of turn
""")
def test_an_ask_out_of_turn(three, words):
    three.says(*BEN_DENIED_TENS, "Grandpa, any fives?", words)
    assert flagged(three) == [("out_of_turn", "Maya")]


@wordings("""
Maya: I forgot to put my kings down|Maya forgot to put her kings down|Maya forgot to lay down her kings
Maya didn't show her kings|Maya never showed her book of kings|Maya had four kings in her hand
Maya had a book of kings all along|Maya: oh, I had four kings and didn't put them down
Maya: I forgot to show my book of kings|Maya didn't put down her book of kings|Maya was holding four kings
Maya's been holding a book of kings|Maya: I forgot to lay my kings|Maya: I should have put my kings down
Maya: I've had four kings the whole time|Maya forgot her book of kings|Maya didn't lay her kings down in time
Maya: I forgot to put down my book of kings|Maya forgot to put her book of kings on the table
""")
def test_an_unshown_book(three, words):
    three.says(*LATER, words)
    assert flagged(three) == [("unshown_book", "Maya")]


@wordings("""
Misdeal|That's a misdeal|It's a misdeal!|We have a misdeal|There's been a misdeal|The dealer showed a card
A card was shown in the deal|A card was shown during the deal|Grandpa turned a card over while dealing
A card got flipped while dealing|I saw Ben's card when it was dealt|Ben only got six cards|Ben: I only got six cards
Ben: I've only got six cards|Ben: I only have 6 cards|Ben only has six cards|Ben: I'm one card short
Ben is short a card|Redeal|Deal again|We should deal again|The deal was wrong|Ben has too many cards
Ben was dealt eight cards|Ben: I didn't get enough cards|Grandpa misdealt|a card came up face up in the deal
""")
def test_a_misdeal(three, words):
    three.says(words)
    assert [kind for kind, _ in flagged(three)] == ["misdeal"]


@wordings("""
I dropped a card|Oops, I dropped my card|Ben dropped a card|Ben showed a card by accident
I accidentally showed a card|I showed my card by mistake|I saw Ben's card|We all saw Maya's card
A card fell on the table|Ben's card fell over|A card was shown by accident|Maya showed her cards
I can see your cards, Maya|Ben dropped a king|I dropped a card face up|One of my cards fell out
Ben accidentally turned over a card|Maya flashed a card|I showed everyone my king by accident
""")
def test_a_card_shown_by_accident(three, words):
    assert three.says(*BEN_DENIED_TENS, words).startswith("No harm done.")


@wordings("""
Let it go|Oh, let it go|Just let it go|Let's just let it go|Let it go this time|Yes, but let it go|Yes, let it go
No, let it go|Never mind|It's fine|Forget it|Let him off this time|Let it slide|No penalty|Don't worry about it
It doesn't matter|Play on|We'll let that one go|It was an accident|Give him another chance|Forgive him|That's alright
No, he didn't|No I didn't|I didn't|Nope|Let's keep playing
""")
def test_letting_it_go(three, words):
    three.says(*BEN_DENIED_TENS, "Ben had a ten", words)
    assert (three.expects, three.turn, three.hands["Ben"]) == ("ask", "Ben", 7)


@wordings("""
Yes|Yes, he did|Yes I did|I did|Yeah, sorry|That's right|Correct|It's true|Yes, I had one|I did, sorry|He did
Yes he had a ten|Guilty|Afraid so|Confirm|I had one|Yes, penalty|Yes, that's what happened|Ben: yes
""")
def test_confirming(three, words):
    three.says(*BEN_DENIED_TENS, "Ben had a ten", words)
    assert three.turn == "Grandpa"


@wordings("""
Why?|Why not?|How do you know?|But why?|Why do you think that?|What do you mean?|Why are you asking?|How come?
What did I do?|Explain|Can you explain?|Why is that wrong?|What makes you say that?|What's the problem?
""")
def test_asking_why(three, words):
    assert "drawn since" in three.says(*BEN_DENIED_TENS, "Maya, any tens?", words)
