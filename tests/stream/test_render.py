import html
import re

import pytest

from stream import render
from tests.stream.publishing.revisions import CORRECTED, FINAL, HELD, MARKUP, revised

MARKED_UP = revised(1, headline=MARKUP, body=f"{MARKUP}\n\n1. FC Harbour won.\n# Not a heading")


def test_html_keeps_markup_as_text():
    page = render.as_html(MARKED_UP)
    assert set(re.findall(r"<(\w+)", page)) == {"article", "h1", "p", "em"}
    assert "[" not in page
    assert render.plain(MARKUP) in html.unescape(page)


def test_markdown_keeps_markup_as_text():
    text = render.as_markdown(MARKED_UP)
    assert r"&lt;script&gt;alert(1)&lt;/script&gt; \[gallery\] !\[x\](y) \*a\* &amp;amp; &#123;&#123; b }}" in text
    assert "\n\n1\\. FC Harbour won. \\# Not a heading\n" in text


@pytest.mark.parametrize("form", render.FORMATS.values())
def test_every_format_has_the_notes_and_no_control_characters(form):
    assert not {"\x1b", "\x00"} & set(form(MARKED_UP, None))
    assert re.search("Dario Quill.*Correction: Quill.*written automatically", form(CORRECTED, None), re.DOTALL)
    assert "1-0 or 2-0" in form(HELD, None)
    assert "By a robot" in form(FINAL, "By a robot")
    assert "automatically" not in form(FINAL, "")
    assert "自动生成" in form(revised(1, language="zh"), None)
