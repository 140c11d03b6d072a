from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from reportlab.lib.enums import TA_JUSTIFY, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading import read_document, read_file
from ontoloom.extractors.reading.hyphenation import join_lines

SAMPLES = Path(__file__).parents[3] / "shared/gold/documents"
SENTENCES = [
    "Offshore wind turbines stand on steel foundations in the shallow parts of the North Sea.",
    "Technicians from Esbjerg inspect the gearbox twice a year.",
    "The European Commission paid for the cables and for the substations that bring the power ashore.",
    "Each rotor has three blades.",
]


def pdf(*pages, **options):
    """Each page is a list of (x, distance from the top, text) or (x, distance, text, size)."""
    canvas = Canvas(buffer := BytesIO(), pagesize=(600, 800), **options)
    for page in pages:
        for x, down, text, *size in page:
            canvas.setFont("Helvetica", *(size or [10]))
            canvas.drawString(x, 800 - down, text)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def column(x, down, *lines):
    return [(x, down + 12 * index, line) for index, line in enumerate(lines)]


@pytest.mark.parametrize("alignment", [TA_LEFT, TA_JUSTIFY])
@pytest.mark.parametrize("columns", [1, 2, 3])
@pytest.mark.parametrize("separation", [{"spaceAfter": 6}, {"firstLineIndent": 14}], ids=["spaced", "indented"])
def test_a_typeset_report_comes_back_as_it_was_written(read, alignment, columns, separation):
    def decorate(canvas, document):
        canvas.setFont("Times-Roman", 9)
        canvas.drawString(50, 765, "Acme annual report")
        canvas.drawCentredString(300, 30, f"Page {document.page}")

    body = ParagraphStyle("body", fontName="Times-Roman", alignment=alignment, **separation)
    heading = ParagraphStyle("heading", fontName="Times-Bold", spaceBefore=8, keepWithNext=True)
    written = []
    for number in range(45):
        if number % 7 == 0:
            written.append((f"Site {'ABCDEFG'[number // 7]}", heading))
        written.append((" ".join((SENTENCES * 3)[number % 4 :][: 3 + number % 5]), body))
    frames = [Frame(50 + index * 500 / columns, 60, 500 / columns, 680) for index in range(columns)]
    document = BaseDocTemplate(buffer := BytesIO(), pagesize=(600, 800))
    document.addPageTemplates(PageTemplate(frames=frames, onPage=decorate))
    document.build([Paragraph(*paragraph) for paragraph in written])

    blocks = read("a.pdf", buffer.getvalue())
    assert " ".join(blocks) == " ".join(text for text, _ in written)
    assert [block for block in blocks if not block.endswith(".")] == [
        text for text, style in written if style is heading
    ]
    assert abs(len(blocks) - len(written)) <= 3  # where a sentence and a column end together, nothing tells


def test_columns_drawn_row_by_row_are_read_one_by_one(read):
    left = [
        "The town sends all its waste to inciner-",
        "ation, and it has signed a costly long-",
        "term contract with the",
    ]
    right = ["operator of the plant. A filter cleans the", "smoke before it leaves the chimney."]
    rows = sorted(
        column(50, 130, *left[:2], left[2] + " firm that is the") + column(320, 130, *right), key=lambda x: x[1]
    )
    assert read("a.pdf", pdf([(150, 100, "Waste in the towns of the valley", 18), *rows])) == [
        "Waste in the towns of the valley",
        "The town sends all its waste to incineration, and it has signed a costly long-term contract with the firm "
        "that is the operator of the plant. A filter cleans the smoke before it leaves the chimney.",
    ]


def test_a_sentence_resumes_after_a_footnote_and_a_page_break(read):
    first = [
        *column(50, 600, "The operator of the plant signed a contract", "with the town, which sends it all of the")
    ]
    first += [(50, 700, "Both have since been sold.", 8), (300, 770, "1")]
    second = [(50, 40, "Waste"), (500, 40, "2"), (50, 100, "waste that it collects.")]
    assert read("a.pdf", pdf(first, second)) == [
        "The operator of the plant signed a contract with the town, which sends it all of the waste that it collects.",
        "Both have since been sold.",
    ]


def test_a_table_row_at_the_foot_of_a_page_is_kept(read):
    rows = [(50, 700, "Hub"), (300, 700, "9"), (50, 724, "Blade"), (300, 724, "12")]
    assert sorted(read("a.pdf", pdf(rows))) == ["12", "9", "Blade", "Hub"]


def test_a_turned_page_is_read_and_a_watermark_is_not(read):
    canvas = Canvas(buffer := BytesIO())
    canvas.rotate(45)
    canvas.drawString(300, 0, "DRAFT")
    canvas.rotate(45)
    canvas.drawString(100, -200, "The turbine converts the wind into")
    canvas.drawString(100, -214, "power for the town.")
    canvas.save()
    assert read("a.pdf", buffer.getvalue()) == ["The turbine converts the wind into power for the town."]


def test_a_note_mark_goes_and_an_exponent_stays(read):
    page = [(50, 300, "It is a turbine"), (107.3, 296, "12", 6), (118, 300, "of 9 m"), (146, 296, "2", 6)]
    assert read("a.pdf", pdf(page)) == ["It is a turbine of 9 m2"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["off-", "shore"], "offshore"),
        (["well-", "known"], "well-known"),
        (["state-of-", "the-art"], "state-of-the-art"),
        (["non-", "European"], "non-European"),
        (["INCINER-", "ATION"], "INCINERATION"),
        (["2010-", "2020"], "2010-2020"),
        (["a dash -", "here"], "a dash - here"),
        (["off-shore or off-", "shore"], "off-shore or off-shore"),
        (["noseband or nose-", "band"], "noseband or noseband"),
        (["La raccolta dei rifiuti è affidata al co-", "mune"], "La raccolta dei rifiuti è affidata al comune"),
    ],
)
def test_hyphens_at_the_ends_of_lines(lines, expected):
    assert join_lines([lines]) == [expected]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf([], [(300, 770, "2")]), "scanned"),
        (pdf([(50, 300, "Secret")], encrypt="password"), "encrypted"),
        (pdf([(50, 300, "Wind")])[:-100], "truncated"),
        (b"<html>Not found</html>%%EOF", "not a PDF"),
    ],
    ids=range(4),
)
def test_unusable_pdfs(read, content, cause):
    with pytest.raises(DocumentError, match=cause):
        read("a.pdf", content)


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample documents in ../shared are not here")
@pytest.mark.parametrize(
    ("name", "present", "absent"),
    [
        ("amt_handbook_sample.pdf", "\n\nBoots Self-Locking Nut\n\nThe Boots self-locking nut is of one", "7-45"),
        ("layout-parser-paper-fast.pdf", "image classification [11, 37], layout detection", "Shen et al."),
    ],
)
def test_published_pdfs(name, present, absent):
    text = read_document(SAMPLES / name)
    assert present in text
    assert absent not in text


def picture(kind):
    image = Image.new("L", (1200, 1600), 235)
    if kind == "scan":
        ImageDraw.Draw(image).multiline_text((100, 200), "\n".join(SENTENCES), fill=30, font_size=22, spacing=10)
        return image.rotate(1.5, fillcolor=235)
    return image if kind == "blank" else Image.effect_mandelbrot(image.size, (-2, -1.5, 1, 1.5), 30)


def report(path, **pictures):
    """Thirty pages, each under a running head. A keyword gives the pages that hold only that kind of picture."""
    canvas = Canvas(str(path), pagesize=(600, 800))
    images = {page: image for kind, pages in pictures.items() for image in [picture(kind)] for page in pages}
    for page in range(1, 31):
        if page in images:
            canvas.drawImage(ImageReader(images[page]), 0, 0, 600, 800)
        elif page != 20:
            canvas.drawString(20, 400, SENTENCES[page % 4])
        if page != 2:
            canvas.drawString(20, 780, "Downloaded from the library of the Skerrow Bank Institute")
        canvas.showPage()
    canvas.save()
    return path


def test_scanned_pages_are_named_and_the_rest_is_read(tmp_path):
    found = read_file(report(tmp_path / "a.pdf", scan=[7, 8, 15]))
    assert SENTENCES[1] in found.parts[0].text
    assert [loss.partition(":")[0] for loss in found.losses] == ["Pages 7-8, 15"]
    with pytest.raises(DocumentError, match="Pages 7-8, 15: scanned"):
        read_document(tmp_path / "a.pdf")


def test_a_cover_plates_and_blank_pages_are_no_loss(tmp_path):
    found = read_file(report(tmp_path / "a.pdf", scan=[1], plate=range(4, 12), blank=[2]))
    assert (found.losses, [note.partition(":")[0] for note in found.notes]) == ([], ["Pages 1, 4-11"])
