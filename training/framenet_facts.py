"""Write the facts about FrameNet 1.7 that the product needs, so that a build does not download FrameNet.

usage: python -m training.framenet_facts

Names and relations only: none of FrameNet's definitions or sentences.
"""

import json
from collections import defaultdict
from xml.etree import ElementTree

from ontoloom.extractors.frames.framenet import FACTS_FILE
from ontoloom.extractors.resources import require_corpora

FRAMENET = "{http://framenet.icsi.berkeley.edu}"


def main():
    folder = require_corpora(["framenet_v17"]) / "framenet_v17"
    units, core, parents = defaultdict(list), {}, defaultdict(list)
    for path in sorted((folder / "frame").glob("*.xml"), key=lambda path: path.stem):
        frame = ElementTree.parse(path).getroot()
        name = frame.get("name")
        core[name] = [role.get("name") for role in frame.findall(FRAMENET + "FE") if role.get("coreType")[:4] == "Core"]
        for unit in frame.findall(FRAMENET + "lexUnit"):
            units[unit.get("name")].append(name)
    for kind in ElementTree.parse(folder / "frRelation.xml").getroot():
        if kind.get("name") == "Inheritance":
            for relation in kind:
                parents[relation.get("subFrameName")].append(relation.get("superFrameName"))
    facts = {"units": units, "core": core, "parents": parents}
    FACTS_FILE.write_text(json.dumps(facts, separators=(",", ":"), sort_keys=True), encoding="utf-8")


if __name__ == "__main__":
    main()
