"""Write the facts about FrameNet 1.7 that the product needs, so that a build does not download FrameNet.

usage: python -m training.framenet_facts

Names and relations only: none of FrameNet's definitions or sentences.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from ontoloom.extractors.frames.framenet import FACTS_FILE, RelationKind
from ontoloom.extractors.resources import require_corpora

FRAMENET = "{http://framenet.icsi.berkeley.edu}"

_KINDS = {
    "Inheritance": RelationKind.INHERITANCE,
    "Using": RelationKind.USING,
    "Perspective_on": RelationKind.PERSPECTIVE,
    "Subframe": RelationKind.SUBFRAME,
    "Precedes": RelationKind.PRECEDENCE,
    "Causative_of": RelationKind.CAUSATIVE,
    "Inchoative_of": RelationKind.INCHOATIVE,
}


def main() -> None:
    folder = require_corpora(["framenet_v17"]) / "framenet_v17"
    facts: dict[str, Any] = {key: defaultdict(list) for key in ("units", "core", "excludes", "requires", "sentient")}
    for path in sorted((folder / "frame").glob("*.xml"), key=lambda path: path.stem):
        frame = ElementTree.parse(path).getroot()
        name, roles = frame.attrib["name"], frame.findall(FRAMENET + "FE")
        facts["core"][name] = [role.get("name") for role in roles if role.attrib["coreType"].startswith("Core")]
        for unit in {plain_unit(unit.attrib["name"]) for unit in frame.findall(FRAMENET + "lexUnit")}:
            facts["units"][unit].append(name)
        for role in roles:
            for constraint in ("excludes", "requires"):
                for other in role.findall(f"{FRAMENET}{constraint}FE"):
                    facts[constraint][name].append((role.get("name"), other.get("name")))
            if any(kind.get("name") in ("Sentient", "Human") for kind in role.findall(FRAMENET + "semType")):
                facts["sentient"][name].append(role.get("name"))
    facts["relations"] = sorted(_relations(ElementTree.parse(folder / "frRelation.xml").getroot()))
    facts["valence"] = _valence(folder)
    FACTS_FILE.write_text(json.dumps(facts, separators=(",", ":"), sort_keys=True), encoding="utf-8")


def plain_unit(name: str) -> str:
    """Less the hint that some names carry, as `acquisition [act].n` does."""
    return re.sub(r"[ _]*[\[(].*[\])]", "", name)


def _relations(kinds: ElementTree.Element) -> Iterator[tuple[str, str, str, list[tuple[str, str]]]]:
    for kind in kinds:
        for relation in kind if kind.get("name") in _KINDS else ():
            roles = sorted({(pair.attrib["subFEName"], pair.attrib["superFEName"]) for pair in relation})
            yield _KINDS[kind.attrib["name"]], relation.attrib["subFrameName"], relation.attrib["superFrameName"], roles


def _valence(folder: Path) -> dict[str, dict[str, Counter[str]]]:
    """For each frame and each place beside its verbs (Ext, Obj or a preposition): how often each role is there."""
    counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for unit in ElementTree.parse(folder / "luIndex.xml").getroot().findall(FRAMENET + "lu"):
        if not unit.attrib["name"].endswith(".v") or unit.get("hasAnnotation") != "true":
            continue
        for event, element in ElementTree.iterparse(folder / "lu" / f"lu{unit.get('ID')}.xml", ("start", "end")):
            if element.tag in (FRAMENET + "FEGroupRealization", FRAMENET + "subCorpus"):
                break
            if event == "end" and element.tag == FRAMENET + "pattern":
                way = element[0].attrib
                preposition = re.fullmatch(r"PP(?:ing)?\[(\w+)\]", way["PT"])
                if preposition or way["GF"] in ("Ext", "Obj"):
                    key = preposition[1] if preposition else way["GF"]
                    counts[unit.attrib["frameName"]][key][way["FE"]] += int(element.attrib["total"])
    return counts


if __name__ == "__main__":
    main()
