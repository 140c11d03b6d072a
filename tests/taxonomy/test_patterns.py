import pytest


@pytest.mark.parametrize(
    ("code", "text", "children", "parent"),
    [
        ("en", "Metals such as copper and zinc conduct heat.", ["copper", "zinc"], "metal"),
        ("en", "They mine copper, zinc and other metals.", ["copper", "zinc"], "metal"),
        ("en", "It burns many fuels, including coal and diesel.", ["coal", "diesel"], "fuel"),
        ("en", "Patients took anticoagulants such as apixaban and heparin.", ["heparin"], "anticoagulant"),
        ("en", "An anemometer is a type of sensor that measures the wind.", ["anemometer"], "sensor"),
        ("it", "Si recuperano metalli come il rame e lo zinco.", ["rame", "zinco"], "metallo"),
        ("fr", "On recycle des métaux tels que le cuivre et le zinc.", ["cuivre", "zinc"], "métaux"),
        ("es", "Se reciclan metales como el cobre y el zinc.", ["cobre", "zinc"], "metal"),
        ("pt", "Eles vendem os metais, tais como o cobre e o zinco.", ["cobre", "zinco"], "metais"),
        ("de", "Man gewinnt Metalle wie Kupfer und Zink.", ["Kupfer", "Zink"], "Metall"),
        ("nl", "De fabriek verwerkt metalen zoals koper en zink.", ["koper", "zink"], "metalen"),
    ],
)
def test_the_text_names_kinds(tree_of, code, text, children, parent):
    tree = tree_of(text, code)
    for child in children:
        (label,) = tree.parents(child)
        assert parent in (label, *tree.classes[label].forms)
        assert tree.methods[child, label] in ("pattern", "definition")


def test_a_name_is_an_individual(tree_of):
    tree = tree_of("Countries such as Italy import gas.")
    (instance,) = tree.findings.taxonomy.instances
    assert (instance.name.label, instance.kind.label, instance.sentences) == ("Italy", "country", (0,))
    assert "Italy" not in tree.classes


@pytest.mark.parametrize(
    ("text", "child", "false_parent"),
    [
        ("The prices of metals such as copper have risen.", "copper", "price"),
        ("Effects on turbines such as corrosion are costly.", "corrosion", "turbine"),
        ("A whale is not a fish that lays eggs.", "whale", "fish"),
        ("Is a whale a fish that lays eggs?", "whale", "fish"),
        ("Corrosion is a problem that affects every turbine.", "corrosion", "problem"),
    ],
)
def test_wording_that_misleads(tree_of, text, child, false_parent):
    assert (child, false_parent) not in tree_of(text).methods


def test_the_head_of_a_glossary_definition_is_the_parent(tree_of):
    glossary = (
        "nacelle: A housing that holds the gearbox.\n"
        "monopile: A type of foundation driven into the seabed.\n"
        "lidar: A lidar is an instrument that measures the wind with light.\n"
    )
    tree = tree_of("The nacelle sits on the tower.", glossary=glossary)
    for pair in (("nacelle", "housing"), ("monopile", "foundation"), ("lidar", "instrument")):
        assert tree.methods.get(pair) == "glossary", tree.methods
    definition = tree.findings.definitions[tree.classes["nacelle"]]
    assert (definition.text, definition.source) == ("A housing that holds the gearbox.", "glossary")


def test_a_circle_of_definitions_is_broken(tree_of):
    tree = tree_of("Pumps hum.", glossary="pump: A machine that moves water.\nmachine: A pump that does work.\n")
    assert (("pump", "machine") in tree.methods) != (("machine", "pump") in tree.methods)
