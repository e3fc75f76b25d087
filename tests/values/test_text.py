import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.values.text import clean_text, fold
from kg.values.titles import without_closing_stop

MARKUP = st.lists(
    st.sampled_from([*"\\{}$^_~'\"`-<>&;# \n\x00aiéÃ©", "\\url", "\\alpha", "\\(", "\\)", "<i>", "&amp;", "&#", "\\v"])
).map("".join)


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"Na{\"\i}ve \'{E}cole Dvo\v{r}\'ak \c ca", "Naïve École Dvořák ça"),
        (r"Stra\ss{}e Wei\ss bach \AA rhus {\l}uk", "Straße Weißbach Århus łuk"),
        (r"Ji\v{r}\'\i Novak", "Jiří Novak"),
        (r"Nguy{\~{\^e}}n", "Nguyễn"),
        (r"{\em Deep} \textbf{\emph{nets}} in {\LaTeX} and \BibTeX{}", "Deep nets in LaTeX and BibTeX"),
        (r"100% of R&D_1 #3, 5\% \& more", "100% of R&D_1 #3, 5% & more"),
        (r"$\alpha$-decay in $O(n^2)$, CO$_{2}$ at 25$^\circ$C", "α-decay in O(n²), CO2 at 25°C"),
        (r"The 3$^{rd}$ and 4\textsuperscript{th}", "The 3rd and 4th"),
        ("From $5 to $10 a day", "From $5 to $10 a day"),
        ("``Quoted'' 1--2 A---B Fig.~3 at ~5 m", "“Quoted” 1–2 A—B Fig. 3 at ~5 m"),
        (r"At \url{http://example.org/~a/b--c\_d}", "At http://example.org/~a/b--c_d"),
        (r"\href{http://example.org}{A site} \cite{roe99}", "A site [roe99]"),
        (r"The \{GPU\} and the \{001\} plane", "The GPU and the {001} plane"),
        (r"On {\textdollar}{\textbackslash}alpha{\textdollar}-trees", "On α-trees"),
        (r"\mytool is \mystyle{quick}", "mytool is quick"),
    ],
)
def test_latex(latex, text):
    assert clean_text(latex, latex=True) == text


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("<i>Avis</i> &amp;amp; H<sub>2</sub>O at 10<sup>6</sup>", "Avis & H2O at 10⁶"),
        ("<jats:p>One.</jats:p><jats:p>Two.</jats:p>", "One. Two."),
        ("n < 4 and m > 9, a<b, List<T>", "n < 4 and m > 9, a<b, List<T>"),
        ("?a=1&copy=2 &#233; &nosuch;", "?a=1&copy=2 é &nosuch;"),
        ("LÃ¶wen, itâ€™s", "Löwen, it’s"),
        ("Kal√©", "Kalé"),
        ("SÃO BRAVO", "SÃO BRAVO"),
        ("ef\ufb01cient e\u0301\u00ad\x07 \u00a0x\n", "efficient é x"),
        ("{a, b} -- x~y", "{a, b} -- x~y"),
        (r"Sorting in $n^2$ by G\"odel", "Sorting in n² by Gödel"),
    ],
)
def test_other_formats(raw, text):
    assert clean_text(raw) == text


@given(MARKUP | st.text(), st.booleans())
def test_clean_text_is_fit_for_any_syntax(raw, latex):
    text = clean_text(raw, latex)
    assert text == " ".join(text.split()) == unicodedata.normalize("NFC", text)
    assert not re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", text)


def test_fold():
    assert fold("Ærø–Straße, Ёлка (2)") == "aero strasse elka 2"


@given(st.text())
def test_folding_twice_changes_nothing(text):
    assert fold(fold(text)) == fold(text)


@pytest.mark.parametrize(
    "title", ["Made in the U.S.", "Cats, Dogs, etc.", "Reply to Roe et al.", "And so on...", "Why?"]
)
def test_an_abbreviation_keeps_its_stop(title):
    assert without_closing_stop(title) == title


@pytest.mark.parametrize("title", ["Programming in C", "Porting to ASP.NET", "Web 2.0", "Vitamin D", "Part I. On It"])
def test_a_catalogue_stop_is_dropped(title):
    assert without_closing_stop(title + ".") == title
