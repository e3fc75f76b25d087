from kg.sources.formats import format_named, formats


def test_each_format_in_the_table_is_found_again_by_its_name():
    """Workers know a piece's format only by name."""
    for known in formats():
        assert format_named(known.name).read is known.read
