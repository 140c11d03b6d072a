import pytest

from ontoloom.extractors.frames.framenet import RelationKind, framenet
from ontoloom.extractors.frames.roles import lacks_a_partner, may_join


def test_an_arrest(read):
    arrest = read("Police arrested the man for shoplifting.")["arrested"]
    roles = arrest["roles"]
    assert (arrest["frame"], roles["Authorities"], roles["Suspect"]) == ("Arrest", "Police", "the man")
    assert roles.get("Offense", roles.get("Charges")) == "for shoplifting"


def test_a_purchase(read):
    purchase = read("John bought a computer from Janice for $1000.")["bought"]
    assert purchase["frame"] == "Commerce_buy"
    assert purchase["roles"] == {"Buyer": "John", "Goods": "a computer", "Seller": "from Janice", "Money": "for $1000"}


@pytest.mark.parametrize(
    "text",
    [
        "Kristina hit Scott with a baseball yesterday.",
        "Scott was hit by Kristina yesterday with a baseball.",
        "Yesterday, Scott was hit with a baseball by Kristina.",
        "With a baseball, Kristina hit Scott yesterday.",
    ],
)
def test_roles_do_not_depend_on_voice_or_order(read, text):
    def heads(event):
        return {role: phrase.split()[-1].lower() for role, phrase in event["roles"].items()}

    hit = read(text)["hit"]
    assert hit["frame"] == "Cause_harm"
    assert heads(hit) == {"Agent": "kristina", "Victim": "scott", "Instrument": "baseball", "Time": "yesterday"}
    arguments = heads(read(text, view="predicates")["hit"])
    assert arguments.items() >= {"ARG0": "kristina", "ARG1": "scott", "ARGM-TMP": "yesterday"}.items()


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("The company agreed to buy the farm.", "buy"),
        ("The bank persuaded the company to buy the farm.", "buy"),
        ("The company borrowed money and bought the farm.", "bought"),
        ("The company, which bought the farm, is Danish.", "bought"),
        ("The farm that the company bought is large.", "bought"),
        ("The company raised its prices in order to buy the farm.", "buy"),
    ],
)
def test_arguments_are_found_beyond_the_clause(read, text, target):
    roles = read(text)[target]["roles"]
    assert (roles["Buyer"].lower(), roles["Goods"].lower()) == ("the company", "the farm")


def test_a_span_stops_before_an_aside(read):
    roles = read("The rotor converts the wind into torque, which drives the gearbox.", view="predicates")["converts"]
    assert "into torque" in roles["roles"].values()


def test_a_phrasal_verb_is_one_predicate(read):
    predicate = read("The crew carried out the inspection.", view="predicates")["carried out"]
    assert predicate["predicate"] == "carry out"
    assert predicate["frame"] != "Bringing"


def test_an_event_noun_has_roles(read):
    purchase = read("Investors welcomed the company's purchase of the farm.")["purchase"]
    assert purchase["roles"] == {"Buyer": "the company's", "Goods": "of the farm"}
    assert (purchase["modality"], purchase["generic"]) == (None, False)


def test_a_support_verb_lends_its_subject_and_has_no_frame(read):
    frames = read("The police made an arrest of a suspect.")
    assert list(frames) == ["arrest"]
    assert frames["arrest"]["roles"]["Authorities"] == "The police"


@pytest.mark.parametrize(
    ("text", "target", "roles"),
    [
        ("The cell expresses a receptor.", "expresses", {"ARG0": "The cell", "ARG1": "a receptor"}),
        ("The enzyme phosphorylated the protein.", "phosphorylated", {"ARG0": "The enzyme", "ARG1": "the protein"}),
    ],
)
def test_a_verb_that_no_frame_fits_keeps_its_arguments(read, text, target, roles):
    assert read(text) == {}
    assert read(text, view="predicates")[target]["roles"] == roles


def test_an_italian_rise(read):
    rise = read("I costi di gestione sono saliti a 32,2 miliardi.", "it")["saliti"]
    assert (rise["frame"], rise["roles"]["Final_value"]) == ("Change_position_on_a_scale", "a 32,2 miliardi")


def test_framenet_constrains_roles():
    harm, similarity = (framenet().numbers[name] for name in ("Cause_harm", "Similarity"))
    agent, cause, victim = (framenet().roles[harm].index(name) for name in ("Agent", "Cause", "Victim"))
    assert [may_join(harm, role, [agent]) for role in (agent, cause, victim)] == [False, False, True]
    assert lacks_a_partner(similarity, "Entity_1", {"Entity_1"})
    assert not lacks_a_partner(similarity, "Entity_1", {"Entity_1", "Entity_2"})


def test_relations_map_roles():
    relations = {relation[:3]: relation.roles for relation in framenet().relations}
    assert ("Buyer", "Recipient") in relations[RelationKind.INHERITANCE, "Commerce_buy", "Getting"]
    assert (RelationKind.CAUSATIVE, "Death", "Killing") in relations
    assert {kind for kind, _, _ in relations} == set(RelationKind)


def test_a_frame_never_says_the_opposite(read):
    assert read("The villages lack a water supply.") == {}


def test_a_preposition_that_two_roles_share_still_gives_one(read):
    roles = read("Detectives arrested the woman for fraud.")["arrested"]["roles"]
    assert roles.get("Offense", roles.get("Charges")) == "for fraud"


def test_a_machine_is_no_cognizer(read):
    assert read("The pilot needs a map.")["needs"]["frame"] == "Needing"
    assert "needs" not in read("The pump needs electricity.")
    assert read("The pump needs electricity.", view="predicates")["needs"]["roles"]["ARG0"] == "The pump"
