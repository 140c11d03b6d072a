import pytest

from ontoloom.errors import DocumentError

MARKDOWN = """---
title: Notes
---
# Wind *turbines*

A [rotor](https://example.org) turns the
`main_shaft`.[^1] ![photo](a.png) It is ~~slow~~ fast &amp; quiet.

```python
import wind
```

- [x] Blade
  - Tip

| Part | Mass |
|---|---|
| Hub | 9 t |

[^1]: See the manual.
"""
PAGE = """<!doctype html><html><head><title>Site</title><style>p {{}}</style></head><body>
<header><a href="/">Acme</a></header><nav>Home</nav><div><a href="/a">Shop</a> | <a href="/b">Log in</a></div>
<div class="cc-cookie-wall">We use cookies to improve your visit. <button>Accept</button></div>
<div class="has sidebar"><h1>Wind<span class="mw-editsection">[edit]</span></h1>{}
<ul><li>Blade</li><li>Hub</li></ul><p hidden>Secret</p>
<p>The last word on all of this belongs to the owner.<sup><a href="#n">4</a></sup></p></div>
<script>track()</script><aside>Related</aside><footer>All rights reserved.</footer></body></html>"""


def test_markdown_loses_its_mark_up(read):
    assert read("a.md", MARKDOWN) == [
        "Wind turbines",
        "A rotor turns the main_shaft. It is fast & quiet.",
        *("Blade", "Tip", "Part", "Mass", "Hub", "9 t", "See the manual."),
    ]


def test_a_leading_rule_is_not_front_matter(read):
    assert read("a.md", "---\n\nWind blows.\n\n---\n\nRain falls.") == ["Wind blows.", "Rain falls."]


@pytest.mark.parametrize("count", [1, 40])
def test_a_page_gives_its_article_alone(read, count):
    sentences = [f"Turbine {number} converts the wind into power for the town." for number in range(count)]
    page = PAGE.format("".join(f"<p>{sentence}[12]</p>" for sentence in sentences))
    last = "The last word on all of this belongs to the owner."
    assert read("a.html", page) == ["Wind", *sentences, "Blade", "Hub", last]


def test_an_article_is_found_among_unmarked_surroundings(read):
    sentences = [f"Turbine {number} converts the wind into power for the town." for number in range(40)]
    article = "".join(f"<p>{sentence}</p>" for sentence in sentences)
    page = f"<body><div>Free delivery</div><article><h1>Wind</h1>{article}</article><div>Acme Ltd</div></body>"
    assert read("a.html", page) == ["Wind", *sentences]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<p>Wind <b>tur</b>bines\n turn.</p>", ["Wind turbines turn."]),
        ("Bare text.<br><br>More.<div>Last</div>", ["Bare text.", "More.", "Last"]),
        ("<table><tr><td>Hub<td>9 t</table>", ["Hub", "9 t"]),
        ('<?xml version="1.0" encoding="utf-8"?><html><body><p>più &egrave;</p></body></html>', ["più è"]),
        ('<meta charset="windows-1252"><p>La città è più pulita.</p>'.encode("cp1252"), ["La città è più pulita."]),
        ("<font>" * 500 + "Deep.", ["Deep."]),
        ('<article><div id="cookies">Bake the cookies.</div></article>', ["Bake the cookies."]),
    ],
    ids=range(7),
)
def test_plain_pages(read, page, expected):
    assert read("a.htm", page) == expected


@pytest.mark.parametrize(
    ("page", "cause"),
    [("<script>app()</script>", "no text"), ("<!-- -->", "no text"), ("<div>" * 5000 + "Deep.", "nested")],
    ids=range(3),
)
def test_unusable_pages(read, page, cause):
    with pytest.raises(DocumentError, match=cause):
        read("a.html", page)
