import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import NamedNode

from kg.values.identifiers import arxiv_id, dblp_key, doi, isbn, issn, orcid, pmid, web_link


@pytest.mark.parametrize(
    ("normal_form", "raw", "expected"),
    [
        (doi, "DOI: 10.5555/AB.12.", "10.5555/ab.12"),
        (doi, "http://dx.doi.org/doi.org%2F10.5555%2FAB", "10.5555/ab"),
        (doi, "https://example.org/doi/10.5555/ab/full?via=rss", "10.5555/ab"),
        (doi, "(10.5555/ab)", "10.5555/ab"),
        (doi, "10.5555/(SICI)1(1998)&lt;2::A&gt;3.0.CO;2-#", "10.5555/(sici)1(1998)<2::a>3.0.co;2-#"),
        (doi, "10.5555/", None),
        (arxiv_id, "arXiv preprint arXiv:1804.01138v2", "1804.01138"),
        (arxiv_id, "https://arxiv.org/pdf/math.GT/0309136.pdf", "math/0309136"),
        (arxiv_id, "10.48550/arXiv.1804.01138", "1804.01138"),
        (arxiv_id, "abs/1804.01138", "1804.01138"),
        (arxiv_id, "10.1109/ICX.2011.12345", None),
        (orcid, "https://orcid.org/0000-0002-1825-0097", "0000-0002-1825-0097"),
        (orcid, "0000-0002-1825-0098", None),
        (issn, "12345679 (Print)", "1234-5679"),
        (issn, "1234-5678", None),
        (isbn, "0-306-40615-2 (paperback)", "9780306406157"),
        (isbn, "978-0-306-40615-8", None),
        (pmid, "https://pubmed.ncbi.nlm.nih.gov/12345/", "12345"),
        (pmid, "PMC12345", None),
        (dblp_key, "DBLP:conf/exa/Roe20", "conf/exa/Roe20"),
        (dblp_key, "https://dblp.org/rec/journals/exa/Roe20.bib", "journals/exa/Roe20"),
        (dblp_key, "https://dblp.org/db/conf/exa/exa2020.html", None),
        (dblp_key, "books/roe", None),
        (web_link, 'www.example.org/a b?q="5%"#x#y', "http://www.example.org/a%20b?q=%225%25%22#x%23y"),
        (web_link, "javascript:alert(1)", None),
    ],
)
def test_normal_forms(normal_form, raw, expected):
    assert normal_form(raw) == expected


@given(st.sampled_from(["http://", "https://example.org", "www."]), st.text() | st.text("a1:/@[]%#?.\\ "))
def test_a_link_is_a_valid_iri(start, rest):
    link = web_link(start + rest)
    assert link is None or NamedNode(link).value == web_link(link)


@given(st.text("0123456789-X ./abs²٣"))
def test_a_normal_form_is_its_own(text):
    for normal_form in (arxiv_id, isbn, issn, orcid, pmid):
        found = normal_form(text)
        assert found is None or normal_form(found) == found
