import pytest

import kg
from texts import folder

ENGLISH = {
    "travel": """The Taj Mahal is in Agra. The Red Fort is not in Mumbai. The Lotus Temple may be in Jaipur.

A volcanic tsunami is a rare event. The pumps return 75 to 80 percent of the energy.

A tsunami is a series of large waves caused by an undersea earthquake. The tsunami destroyed the harbour.""",
    "people": """Kristina hit Scott with a baseball yesterday. John bought a computer from Janice for $1000.

Mary Smith sold a piano to Peter in 2018. John Smith painted the bridge. The storm killed twelve sailors.""",
    "firms": """Acme Corp. said it bought Globex in 2019. Acme Corp. installed two offshore wind turbines in Denmark.

Initech was acquired by Hooli Inc. in March 2020 for $40 million. Hooli Inc. completed the purchase of Vandelay Ltd.

Jane Doe, the chairman of Hooli Inc., visited Leeds. Hooli Inc. raised its dividend to 30 cents from 25 cents.

Acme Corp. repaired a turbine blade. The former president of Acme Corp., Tom Reed, wrote a book.

International Business Machines (IBM) opened a laboratory in Zurich. Sales rose 12 percent in 2021.

Brannock Ltd has found metals such as copper and zinc. Corvex Ltd has exported the copper.

Corvex Ltd earned $5 million, or 40 cents a share.""",
    "doubts": """Umbrella Ltd did not buy Soylent. Umbrella Ltd may sell Cyberdyne. Umbrella Ltd will hire Alice Wong.

If Wonka Ltd acquires Tyrell, prices will rise. Wonka Ltd agreed to buy Oscorp. Wonka Ltd failed to build a factory.

Wonka Ltd denied that it bribed the mayor. The sale of Stark Ltd to Wonka Ltd collapsed.""",
}
ITALIAN = {
    "notizie": """Giovanni ha comprato un computer da Maria per 1000 euro. Il Colosseo è a Roma.

La fabbrica è stata costruita da Bianchi nel 2015. Rossi non ha venduto la casa. Verdi comprerà un terreno.

I costi di gestione sono saliti a 32,2 miliardi. Cristina ha colpito Marco con una palla.

Il compostaggio è un processo biologico che trasforma i rifiuti organici in fertilizzante."""
}


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    path = tmp_path_factory.mktemp("questions")
    built = kg.Project(path / "project")
    built.build(folder(path / "texts", **ENGLISH, **ITALIAN), workers=1)
    return built
