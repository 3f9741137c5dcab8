"""Words to put round a move. Some leave it a move, and some make it only talk about one."""

NO_LONGER_A_MOVE = """
Say {}|You say {}|You say, {}|Now say {}|Just say {}|Go on, say {}|You have to say {}|Then you say {}|Tell her {}
Tell him {}|Try saying {}|Repeat after me, {}|The words are, {}|It goes like this, {}|For example, {}|Don't say {}
Please don't say {}|Don't you dare say {}|You can't say {}|You didn't say {}|I never said {}|Nobody said {}
Why did you say {}|Did you say {}?|Did she say {}?|Do I say {}?|Should I say {}?|When do I say {}?|Who said {}?
What does {} mean?|I nearly said {}|I almost said {}|I was going to say {}|I was about to say {}|I'd love to say {}
I wish I could say {}|I hope she says {}|I hope I get to say {}|I bet he says {}|He's going to say {}
Next time I'll say {}|One day I'll say {}|Last time you said {}|Yesterday she said {}|You always say {}
She keeps saying {}|He used to say {}|If it happens, say {}|If so you say {}|When that happens we say {}
Imagine, {}|Pretend I said {}|Suppose I said {}|In my dream I said {}|What if I said {}|If only I could say {}
{}, oh never mind|{}, no, never mind|{}. Actually, never mind|{}, no wait, forget it|{}. Oh, forget I said that
{}. Just kidding|{}. Only joking|{}, no, I'm joking|{}, scratch that|{}. No, ignore me|{}, no wait, not yet
{}, no, hang on, let me think|{}, is what you say|{}, that's what you say|{}, that's how you say it|{}, he always says
And then she goes, {}|So he goes {}, just like that|{}, she says, in that voice|I was like, {}
{}, I wish|{}, in my dreams|{}, as if
"""
# A story of someone who said the words is made of one from each of these. Either end may be left off.
TELLERS = """
My sister|Our old teacher|The man next door|The girl in the film|Your cousin|That boy at school|Everyone at camp|He|She
Ben|Priya|My friend|The parrot|My grandad|Somebody on the bus|The lady on the telly|Your uncle|The little one|They
"""
TOLD = """
goes|went|always goes|used to go|used to shout|would say|kept shouting|shouted|once said|likes to say|keeps going|sings
yelled|whispered|was all|says in the story|is always saying|would always yell|taught us to say|will go
"""
AFTERWARDS = """
in that funny voice|and everybody laughs|all day long|every single time|like a pirate|and falls over|just like that
you said, all innocent|he said, bold as brass|she goes|that's all I ever hear|that's all we heard on holiday|on and on
was on the tip of my tongue|is what I nearly said|was what I meant to say last time|is how it goes|and I nearly cried
is what you'd say|is all she ever says|those were his very words|but I've thought better of it|that's just for practice
"""
BEFORE_A_QUOTE = """
I heard|I keep hearing|All I heard was|It goes|The song goes|Just for practice, it goes|For practice|Here's how, you go
Who was it that said|Who used to shout|Remember when you said|Remember|I can still hear|The words on the box are
"""
# For a statement, such as "I have a book" or "the pond is empty".
NO_LONGER_STATED = """
I wish {}|If only {}|I hope {}|Let's hope {}|Imagine if {}|What if {}|Suppose {}|Pretend {}|I dreamt {}|If {}, I win
If {}, what then?|When {} I'll tell you|Tell me when {}|Unless {}|Until {}|Soon {}|Any minute now {}|Last game {}
Last time {}|Yesterday {}|Last week {}|{} last game|{} last time we played|{} yesterday|{} on holiday|{}, nearly
{}, well, almost|It's not true that {}|I don't think {}|I doubt {}|I wonder if {}|I don't know if {}|Is it true that {}?
At school {}|At camp {}, years ago|When I was little {}|In the old days {}|Back then {}, every time|Once {}, ages ago
Provided {}, I'll be fine|As long as {}|Assuming {}|What are the odds that {}?
Wouldn't it be nice if {}?|No way {}, I bet
Do you think {}?|It's not as if {}|It would be nice if {}|It'd be funny if {}|Who says {}?|I'm not saying {}
"""
# For a command, such as "undo that" or "stop the game".
NO_LONGER_A_COMMAND = """
Don't {}|Do not {}|Please don't {}|No, don't {}|Don't you {}|Let's not {}|No need to {}|We don't need to {}
I don't want to {}|We shouldn't {}|You can't {}|Never {}|We might {} later|We'll {} in a bit|Don't {} yet
We had to {} last time|Why would we {}?|It's too soon to {}|You can always {} if it goes wrong|I'd hate to {}
Dinnae {}|I didn't ask it to {}|I didn't mean to {}|Nobody wants to {}|Don't {}, it was fine|There's no need to {}
"""
STILL_A_MOVE = """
Hang on, {}|Oh look, {}|Listen, {}|Guess what, {}|By the way, {}|Excuse me, {}|Here we go, {}|Let me see, {}|Ha, {}
You know what, {}|Believe it or not, {}|No kidding, {}|I'm not joking, {}|Honestly, {}|Never mind that, {}|Come on, {}
Don't look, {}|Don't be cross, {}|I don't believe it, {}|{}, you know|{}, honestly|{}, no joke|{}, would you believe it
"""
STILL_STATED = (
    "I'm sure {}|I'm pretty sure {}|I think {}|I reckon {}|I swear {}|Looks like {}|I'm afraid {}|I've just noticed {}"
)


def listed(frames: str) -> list[str]:
    return [frame for row in frames.strip().splitlines() for frame in row.split("|")]
