import pytest

from kg.values.dates import month_of, year_of
from kg.values.pages import page_range


@pytest.mark.parametrize(
    ("date", "year", "month"),
    [
        ("1990.", 1990, ""),
        ("c1999a", 1999, ""),
        ("2020-05-02/2021-01-09", 2020, "5"),
        ("2024 Feb 21", 2024, "2"),
        ("3. März 2001", 2001, "3"),
        ("20210304", 2021, "3"),
        ("04.03.2021", 2021, "3"),
        ("25/03/2021", 2021, "3"),
        ("03/25/2021", 2021, "3"),
        ("03/04/2021", 2021, ""),
        ("2019-20", 2019, ""),
        ("0000", None, ""),
        ("Sept.", None, "9"),
    ],
)
def test_dates(date, year, month):
    assert (year_of(date), month_of(date)) == (year, month)


@pytest.mark.parametrize(
    ("written", "pages"),
    [
        ("pp. 130 – 9,", "130-139"),
        ("1299-301", "1299-1301"),
        ("S12-5", "S12-S15"),
        ("(pp. 5-9).", "5-9"),
        ("7-7", "7"),
        ("12:1-12:9", "12:1-12:9"),
        ("ix-xvi", "ix-xvi"),
        ("139-130", "139-130"),
        ("41-??", "41"),
        ("n/a-n/a", ""),
    ],
)
def test_pages(written, pages):
    assert page_range(written) == pages
