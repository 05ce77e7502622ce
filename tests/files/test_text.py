import random
import tracemalloc

import pytest

from tutor.files.text import decode, read_bytes


def test_reading_claims_no_more_memory_than_the_file_needs(tmp_path):
    (tmp_path / "small").write_bytes(b"12345")
    tracemalloc.start()
    data = read_bytes(tmp_path / "small", 2_000_000_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (data, peak < 5_000_000) == (b"12345", True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_read_as_unicode_however_odd_the_text(encoding):
    draw = random.Random(0)
    for text in ["7√2", "€5\n", "", *("".join(draw.choices("7√é€²−“#½Ł\n a", k=6)) for _ in range(200))]:
        assert decode(text.encode(encoding), "t") == (text, None)


@pytest.mark.parametrize("text", ["“5”", "½ × 3", "Zoë", "1,2\n" * 10_000 + "é"], ids=lambda text: text[-5:])
def test_anything_else_is_taken_for_windows_1252(text):
    assert decode(text.encode("cp1252"), "t") == (text, "Windows-1252")
