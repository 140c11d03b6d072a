"""Excel and OpenDocument workbooks: a document for each row of each sheet that is shown."""

from collections.abc import Sequence

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.contents import Contents, NoDocuments, as_name
from ontoloom.extractors.reading.rows import documents, filled, records_of, under_header
from ontoloom.extractors.reading.tables import sheets


def contents(data: bytes, text_columns: Sequence[str]) -> Contents:
    found, passed_over, taken = Contents(), list[str](), set[str]()
    for sheet in sheets(data):
        rows = [row for number, cells in sheet.rows if (row := filled(number, cells)).cells] if sheet.is_shown else []
        if not rows:
            continue
        where = f"Sheet {sheet.name!r}"
        try:
            table = documents(*records_of(*under_header(rows, text_columns)), text_columns, f"{sheet.name} row")
        except DocumentError as error:
            (passed_over if isinstance(error, NoDocuments) else found.losses).append(f"{where}: {error}")
        else:
            name = as_name(sheet.name)
            while name in taken:  # "Data" and "Data " are two sheets
                name += "~"
            taken.add(name)
            found.parts += [part._replace(name=f"{name}/{part.name}") for part in table.parts]
            found.notes += [f"{where}: {note}" for note in table.notes]
    if passed_over and not (found.parts or found.losses):
        raise NoDocuments(" ".join(passed_over))
    found.notes += passed_over
    return found
