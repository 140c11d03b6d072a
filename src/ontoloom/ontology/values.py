"""The values of dates, amounts and counted things, as literals."""

from decimal import Decimal

from ontoloom.extractors.facts import Thing
from ontoloom.extractors.values import Amount, Date
from ontoloom.ontology.statements import TRUE, Statements, iri, text


def add_value(part: Statements, name: str, thing: Thing) -> None:
    if isinstance(thing.value, Date):
        _add_date(part, name, thing.value)
    elif thing.value is not None:
        _add_amount(part, name, thing.value, ("kg:value", "kg:minValue", "kg:maxValue"))
    elif thing.count is not None:
        _add_amount(part, name, thing.count, ("kg:count", "kg:minCount", "kg:maxCount"))


def _add_date(part: Statements, name: str, date: Date) -> None:
    if date.first_day is not None:  # `xsd:date` is not among OWL 2's datatypes
        part.add(name, "kg:date", f'"{date.first_day.isoformat()}T00:00:00"^^{iri("xsd:dateTime")}')
        part.add(name, "kg:precision", text(date.precision))
    if date.ambiguous:
        part.add(name, "kg:ambiguous", TRUE)


def _add_amount(part: Statements, name: str, amount: Amount, properties: tuple[str, str, str]) -> None:
    for link, number in zip(properties, (amount.value, amount.least, amount.most), strict=True):
        if number is not None:
            part.add(name, link, _exact(number))
    for link, code in (("kg:unit", amount.unit), ("kg:currency", amount.currency)):
        if code:
            part.add(name, link, text(code))
    for link, holds in (("kg:approximate", amount.approximate), ("kg:ambiguous", amount.ambiguous)):
        if holds:
            part.add(name, link, TRUE)


def _exact(number: Decimal) -> str:
    return f'"{number.normalize():f}"^^{iri("xsd:decimal")}'
