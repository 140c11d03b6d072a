import pytest

ANSWERED = [
    ("Who hit Scott?", "Kristina"),
    ("Whom did Kristina hit?", "Scott"),
    ("Who was hit by Kristina?", "Scott"),
    ("By whom was Scott hit?", "Kristina"),
    ("What did Kristina hit Scott with?", "a baseball"),
    ("When was Scott hit?", "yesterday"),
    ("What did John buy from Janice?", "a computer"),
    ("What did John purchase?", "a computer"),
    ("Who did John buy a computer from?", "Janice"),
    ("Who sold a computer to John?", "Janice"),
    ("What did Janice sell?", "a computer"),
    ("Who bought the piano?", "Peter"),
    ("How much did John pay for the computer?", "$1000"),
    ("Who bought Initech?", "Hooli"),
    ("When did Hooli buy Initech?", "March 2020"),
    ("When was the acquisition of Initech?", "March 2020"),
    ("Who bought Initech for 40 mln dollars?", "Hooli"),
    ("Who was the buyer of Globex?", "Acme"),
    ("Which company purchased Vandelay?", "Hooli"),
    ("What did Acme Corporation buy in 2019?", "Globex"),
    ("What did Acme say it bought?", "Globex"),
    ("Who installed turbines?", "Acme"),
    ("How many turbines did Acme install?", "two"),
    ("Where did Acme install the wind turbines?", "Denmark"),
    ("Who exported metals?", "Corvex"),
    ("Where did IBM open a laboratory?", "Zurich"),
    ("How many sailors died?", "twelve"),
    ("By how much did sales increase in 2021?", "12 percent"),
    ("To what level did Hooli raise its dividend?", "30 cents"),
    ("How much did Corvex earn?", "$5 million"),
    ("What did Wonka agree to buy?", "Oscorp"),
    ("Where is the Taj Mahal?", "Agra"),
    ("Where's the Taj Mahal located", "Agra"),
    ("WHO HIT SCOTT", "Kristina"),
    ("who hit scott", "Kristina"),
    ("What is in Agra?", "Taj Mahal"),
    ("What is a tsunami?", "a series of large waves"),
    ("How much energy do the pumps return?", "75 to 80 percent"),
    ("What does IBM mean?", "International Business Machines"),
    ("What is copper?", "metal"),
    ("Who is the chairman of Hooli?", "Jane Doe"),
    ("Who is Jane Doe?", "chairman of Hooli"),
    ("Chi ha comprato un computer?", "Giovanni"),
    ("Che cosa ha comprato Giovanni da Maria?", "un computer"),
    ("Chi ha venduto un computer a Giovanni?", "Maria"),
    ("Quanto ha pagato Giovanni per il computer?", "1000 euro"),
    ("Chi ha costruito la fabbrica?", "Bianchi"),
    ("Quando è stata costruita la fabbrica?", "2015"),
    ("Quando Bianchi ha costruito la fabbrica?", "2015"),
    ("Quando ha costruito Bianchi la fabbrica?", "2015"),
    ("Da chi è stato colpito Marco?", "Cristina"),
    ("A quanto sono saliti i costi di gestione?", "32,2 miliardi"),
    ("Dov'è il Colosseo?", "Roma"),
    ("Dove si trova il Colosseo?", "Roma"),
    ("Che cos’è il compostaggio?", "un processo biologico"),
]
NOT_ASSERTED = [
    "Who bought Soylent?",
    "What did Umbrella sell?",
    "Whom did Umbrella hire?",
    "Who acquired Tyrell?",
    "Who bought Oscorp?",
    "What did Wonka build?",
    "Who bribed the mayor?",
    "Who bought Stark?",
    "Where is the Red Fort?",
    "What is in Mumbai?",
    "Where is the Lotus Temple?",
    "Chi ha venduto la casa?",
    "Che cosa ha comprato Verdi?",
]
UNMET = [
    "Whom did Scott hit?",
    "Who hit Kristina?",
    "What did Janice buy from John?",
    "What did John sell?",
    "What did John buy from Peter?",
    "What did John buy for Janice?",
    "What did John Smith sell?",
    "What did Acme buy in 2020?",
    "When did Hooli buy Initech for $50 million?",
    "When did Hooli buy Initech for €40 million?",
    "Who installed onshore wind turbines?",
    "Who installed three turbines?",
    "Who installed turbines in Sweden?",
    "Who repaired a turbine?",
    "Who bought a red computer?",
    "By how much did sales fall in 2021?",
    "To what level did Hooli cut its dividend?",
    "Who is the president of Acme?",
    "Who is the chairman of Acme?",
    "Where did John buy a computer?",
    "When did John buy a computer?",
    "What is a glacier?",
    "Chi ha colpito Cristina?",
    "Che cosa ha comprato Maria?",
    "Chi ha costruito la fabbrica nel 2016?",
]


@pytest.mark.parametrize(("question", "expected"), ANSWERED)
def test_the_first_answer_is_right_and_each_query_returns_its_answer(project, question, expected):
    replies = project.ask(question)
    assert replies, replies.reason
    assert expected in replies[0].answer
    assert [reply.score for reply in replies] == sorted((reply.score for reply in replies), reverse=True)
    for reply in replies:
        returned = {(row["answer"], row.get("text") or "") for row in project.query(reply.sparql)}
        assert (reply.answer, reply.evidence) in returned


@pytest.mark.parametrize("question", NOT_ASSERTED + UNMET)
def test_no_answer_where_the_documents_do_not_say(project, question):
    replies = project.ask(question)
    assert replies == []
    assert replies.reason == "The documents do not say."


def test_what_is_said_of_a_subclass_does_not_define_its_parent(project):
    assert "a rare event" not in [reply.answer for reply in project.ask("What is a tsunami?")]


def test_an_answer_from_a_role_names_its_node_and_its_source(project):
    [reply] = project.ask("Who hit Scott?")
    assert (reply.method, reply.document) == ("role", "people.txt")
    assert reply.iri == project.prefixes()["entity"] + "kristina"
    assert reply.evidence == "Kristina hit Scott with a baseball yesterday."
    assert "entity:scott" in reply.sparql
    assert "Kristina" not in reply.sparql
