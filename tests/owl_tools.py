"""The tools that our users judge an ontology with: the OWL API, which Protégé is built on, and HermiT."""

import os
import shutil
import subprocess
from pathlib import Path

import owlready2
import pytest

JARS = Path(os.environ.get("OWLAPI_JARS", "/usr/share/java"))


def need(present, remedy):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(remedy)


def need_java():
    need(shutil.which("java"), "HermiT needs Java")


def run_owl_api(program, *arguments):
    """Run one of the programs in tests/java, and return what it prints."""
    need(shutil.which("javac") and any(JARS.glob("owlapi*.jar")), "needs a JDK and the OWL API (libowlapi-java)")
    source = Path(__file__).parent / "java" / f"{program}.java"
    command = ["java", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "-cp", f"{JARS}/*", source, *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr[:1500] + done.stderr[-1500:]
    return done.stdout


def profile_violations(path):
    return run_owl_api("ProfileCheck", path).splitlines()


def is_consistent(path):
    """Whether owlready2 loads this RDF/XML file, and HermiT finds it consistent with no unsatisfiable class."""
    need_java()
    world = owlready2.World()
    with Path(path).open("rb") as file:
        world.get_ontology("https://example.org/loaded").load(fileobj=file)
    try:
        owlready2.sync_reasoner_hermit(world, debug=0)
    except owlready2.OwlReadyInconsistentOntologyError:
        return False
    return not list(world.inconsistent_classes())
