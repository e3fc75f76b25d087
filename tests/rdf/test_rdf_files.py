import gzip

import pytest

from kg.errors import Error
from kg.rdf.files import read_graph

PACKED = gzip.compress(b"<a:a> <a:b> <a:c> .\n")


@pytest.mark.parametrize("data", [PACKED[:-10], PACKED[:10] + b"\xff" + PACKED[11:]], ids=["cut off", "damaged"])
def test_a_broken_gzip_file_is_refused_by_its_name(tmp_path, data):
    path = tmp_path / "shapes.ttl.gz"
    path.write_bytes(data)
    with pytest.raises(Error, match=r"shapes\.ttl\.gz: "):
        read_graph([path])
