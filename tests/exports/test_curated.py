import shutil

import kg
from graphs import Exported
from skos_integrity import breaches


def test_decisions_reach_every_export(sample, tmp_path):
    project = kg.Project(shutil.copytree(sample.path, tmp_path / "wind"))
    project.curate(
        'rename tower to "turbine pylon"',
        "merge concept:onshore-wind-turbine into concept:wind-turbine",
        "reject concept:gearbox",
        'add "airborne turbine" under concept:wind-turbine',
        'define concept:rotor as "The part that turns."',
        "align concept:nacelle with <http://www.wikidata.org/entity/Q1>",
    )
    thesaurus = Exported(project, tmp_path / "thesaurus.ttl", part="thesaurus")
    assert breaches(thesaurus.store) == []
    assert thesaurus.values("thesaurus:tower skos:prefLabel ?x") == {"turbine pylon"}
    assert thesaurus.values("thesaurus:onshore-wind-turbine dcterms:isReplacedBy ?x") == {"wind-turbine"}
    lexicon = Exported(project, tmp_path / "lexicon.ttl", part="lexicon")
    assert "turbine pylon" in lexicon.values("[] ontolex:denotes concept:tower ; rdfs:label ?x")
    assert not lexicon.holds("{ [] ?p concept:gearbox } UNION { [] ?p concept:onshore-wind-turbine }")
    best = Exported(project, tmp_path / "best.ttl", subtree="wind turbine", max_classes=2, min_confidence=0.5)
    assert best.values("?x a owl:Class") == {"wind-turbine", "airborne-turbine", "onshore-wind-turbine"}
    written = {}
    for name in ("terms.tbx", "wind.sssom.tsv", "wind.graphml"):
        project.export(tmp_path / name)
        written[name] = (tmp_path / name).read_text(encoding="utf-8")
        assert "concept/gearbox<" not in written[name].replace('"', "<")
    assert all(words in written["terms.tbx"] for words in ("<term>turbine pylon<", "The part that turns."))
    assert ":Q1\t\tsemapv:ManualMappingCuration\t" in written["wind.sssom.tsv"]
    assert project.check(reasoner=False).problems == []
