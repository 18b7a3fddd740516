import pytest

from footpath.importer.disambiguation import lists_meanings


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("Russet", "Russet may mean:\nEgremont Russet, an apple\nRusset (skin), a rough patch", True),
        ("Pflaume (Wort)", "Das Wort Pflaume steht für:\nPflaume, die Frucht\nPflaume (Farbe)", True),
        ("Perry", "Perry needs:\nPears\nA press", False),
        ("Perry", "Perry is a drink.\nPerry pears are small.\nPerry keeps well.", False),
    ],
)
def test_a_list_of_meanings_is_known_by_its_shape(title, text, expected):
    assert lists_meanings(title, text) == expected
