import pytest

from footpath.importer.description import HOLE, Paragraph, describe


@pytest.mark.parametrize(
    ("title", "sentence", "rest"),
    [
        ("Pear", "The pear is a fruit.", " It is sweet."),
        ("Knight", "T. A. Knight bred fruit for Dr. Hogg near St. Albans, e.g. Downton pippins.", " He died."),
        ("Cox", "Cox was raised c. 1825 and sold in the U.S. by Smith Bros. Nurseries.", " It spread."),
        ("Birne", "Die Birne wird seit dem 17. Jahrhundert z. B. in Belgien gezüchtet.", " Sie ist süß."),
        ("Груша", "Груша описана в 1753 г. Карлом Линнеем.", " Она растёт в Европе."),
        ("梨", "梨はバラ科の果樹である。", "秋に実る。"),
        ("배", "배는 배나무의 열매이다.", " 가을에 익는다."),
        ("नाशपाती", "नाशपाती एक मीठा फल है।", " यह पेड़ पर उगता है।"),
        ("كمثرى", "الكمثرى فاكهة من الفصيلة الوردية تنمو في المناطق المعتدلة.", " وهي حلوة."),
        ("pH", "pH is a measure of acidity.", " Soil has one."),
        ("Quince", "The quince (Cydonia oblonga) is a pome.", f"{HOLE} It is hard."),
    ],
)
def test_the_first_sentence_is_found_in_any_language(title, sentence, rest):
    assert describe([Paragraph(sentence + rest)], title) == sentence


@pytest.mark.parametrize(
    "text",
    [
        "Pear may refer to:",
        "Pear trees in bloom",
        f"The pear grows to {HOLE} in height.",
        "The pear is a {{fruit}} of Europe.",
        "The pear is sold at https://example.org today.",
        "and the pear is the rest of a sentence.",
        "Is the pear a fruit?",
        "If the pear is ripe, pick it today.",
        "Do NOT store the pear with apples.",
        "The pear is " + "very " * 60 + "long.",
    ],
)
def test_a_scrap_is_no_description(text):
    assert describe([Paragraph(text)], "Pear") == ""


@pytest.mark.parametrize("aside", [f"({HOLE})", "(from the Latin pira (plural), by way of Old English)", "(; born)"])
def test_long_or_damaged_parentheses_are_dropped(aside):
    assert describe([Paragraph(f"The pear {aside} is a fruit.")], "Pear") == "The pear is a fruit."


def test_the_definition_beats_a_notice_above_it_and_details_below_it():
    lead = ["Please add your sources to this page before Friday.", "A pear is a sweet fruit.", "A pear needs pruning."]
    assert describe(map(Paragraph, lead), "Pear (fruit)") == "A pear is a sweet fruit."


def test_a_detail_does_not_replace_a_damaged_definition():
    assert describe([Paragraph(f"The pear is a {HOLE} fruit.", True), Paragraph("The pear rots fast.")], "Pear") == ""
