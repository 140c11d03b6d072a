"""The commands of docs/protege.md, with the OWL API in the place of Protégé."""

import re
import shlex
import shutil
import subprocess
import sys

import kg
from curation_checks import holds
from owl_tools import run_owl_api
from texts import EXAMPLES

GUIDE = (EXAMPLES.parent / "docs" / "protege.md").read_text(encoding="utf-8")
EDITS = """open {0}
- AnnotationAssertion(rdfs:label concept:gearbox "gearbox"@en)
+ AnnotationAssertion(rdfs:label concept:gearbox "gear unit"@en)
{1}
+ SubClassOf(concept:wake concept:phenomenon)
delete concept:vibration
+ Declaration(Class(:Tidal_turbine))
+ AnnotationAssertion(rdfs:label :Tidal_turbine "tidal turbine"@en)
+ SubClassOf(:Tidal_turbine concept:turbine)
+ SubClassOf(:Tidal_turbine ObjectSomeValuesFrom(kg:hasPart concept:rotor))
+ DisjointClasses(:Tidal_turbine concept:wind-turbine)
save {0} rdfxml"""


def test_the_guide(sample, tmp_path):
    shutil.copytree(sample.path, tmp_path / "kg-project")  # so that the first build has nothing to analyse
    (tmp_path / "examples").symlink_to(EXAMPLES)
    project, printed = kg.Project(tmp_path / "kg-project"), {}
    for command in "".join(re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)).splitlines():
        if command.startswith("kg import"):
            old = [edge.parent_iri for edge in project.tree() if edge.child == "wake"]
            dragged = "\n".join(f"- SubClassOf(concept:wake <{parent}>)" for parent in old)
            (tmp_path / "edits").write_text(EDITS.format(tmp_path / "wind.owl", dragged), encoding="utf-8")
            run_owl_api("Edit", tmp_path / "edits")
        line = re.sub("^kg", f"{shlex.quote(sys.executable)} -m kg", command)
        done = subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == 0, done.stderr
        printed[command] = done.stdout
    assert printed["kg import wind.owl"].startswith(re.search(r"```text\n(.*?)```", GUIDE, re.DOTALL)[1])
    assert re.search(r"added +class +(tidal|sluice|bulb)", printed["kg diff wind.owl"])
    assert re.search(r"merged +class +rotor blade +blade", printed["kg diff wind.owl"])
    assert {record.state for record in project.decisions()} == {"applied"}
    assert holds(
        project, '?tidal owl:disjointWith|^owl:disjointWith concept:wind-turbine ; rdfs:label "tidal turbine"@en'
    )
