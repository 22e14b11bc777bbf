import pytest
from django.core.files.base import ContentFile

from benchmarks import first_visit
from wordcode_site.static_files import Storage


@pytest.mark.parametrize("language", ["en", "de"])  # German has the longest texts.
def test_a_first_visit_stays_within_30_kb_and_calls_no_third_party(browser, install, language):
    received, elsewhere = first_visit.visit(browser, install().start(), language)
    assert any("board." in request for request in received)
    assert received.total() <= 30_000, received
    assert elsewhere == []


def test_minifying_leaves_text_alone(tmp_path):
    script = b"// A remark.\nconst address = `https:\n//words.example`;\n"
    storage = Storage(location=tmp_path)
    with storage.open(storage.save("js/a.js", ContentFile(script))) as minified:
        assert minified.read() == b"const address=`https:\n//words.example`;"
