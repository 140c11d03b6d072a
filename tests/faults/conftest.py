import shutil

import pytest

import kg
from texts import PUMPS, TURBINES, folder

ONTOLOGY = """
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<https://their.example/> a owl:Ontology .
<https://their.example/Machine> a owl:Class ; rdfs:label "machine"@en .
<https://their.example/Pump> a owl:Class ; rdfs:label "pump"@en ; rdfs:subClassOf <https://their.example/Machine> .
"""


@pytest.fixture(scope="session")
def orphan(tmp_path_factory):
    """A curated project that extends an ontology and has a removed document. Its files are gone. Do not change it."""
    path = tmp_path_factory.mktemp("orphan")
    docs = folder(path / "docs", turbines=TURBINES, pumps=PUMPS, unwanted="The kiln dries the timber.")
    (docs / "theirs.ttl").write_text(ONTOLOGY)
    project = kg.Project(path / "project")
    project.build(docs, extend=docs / "theirs.ttl", workers=1)
    project.remove("unwanted.txt")
    project.curate("reject gearbox")
    shutil.rmtree(docs)
    return project


@pytest.fixture
def copy(orphan, tmp_path):
    return kg.Project(shutil.copytree(orphan.path, tmp_path / "project"))
