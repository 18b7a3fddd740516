import time
from textwrap import indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.importer.mail.body import clean
from footpath.importer.mail.habits import Habits
from footpath.importer.mail.said import Said
from tests.importer.mail.letters import ANSWER, ASKED, QUESTION, letter, read

RULE = "_" * 40
OUTLOOK = "From: Ann Ash\nSent: Sunday, 13 September 2020 12:26\nTo: Garden\nSubject: Slugs"


def cleaned(text, earlier=QUESTION):
    said = Said()
    said.add(earlier, "Ann Ash")
    return clean(text, "Robert Birch", said, Habits()).wikitext


@pytest.mark.parametrize(
    "text",
    [
        f"On Sun, 13 Sep 2020 at 12:26, Ann Ash <ann@example.org>\nwrote:\n\n> {QUESTION}\n\n{ANSWER}",
        f"{ANSWER}\n\nAm 13.09.20 um 12:26 schrieb Ann Ash:\n> {QUESTION}\n>\n>> Older words",
        f"> How do I keep slugs away from my young lettuce plants in\nspring?\n> Ann\n{ANSWER}",
        f">>>>> Ann Ash <ann@example.org>\n>>>>>   on Sun, 13 Sep 2020 writes:\n\n  Ann> {QUESTION}\n\n{ANSWER}",
        f"Ann Ash <ann <at> example.org> writes:\n\n: {QUESTION}\n\n{ANSWER}",
        f"{ANSWER}\n\n-----Original Message-----\n{OUTLOOK}\n\n{QUESTION}",
        f"{ANSWER}\n\n{RULE}\n{OUTLOOK}\n\nWords that the archive has lost.",
        f"{OUTLOOK}\n\n{QUESTION}\n\n{ANSWER}",
        f"{ANSWER}\n\nyou wrote:\n\n{QUESTION}",
        f"{ANSWER}\n\n>>> Ann Ash <ann@example.org> 09/13/20 12:26PM >>>\nWords that the archive has lost.",
        f"{ANSWER}\n\n{QUESTION}\n\nAnn",
        f"> How do I keep slugs away from\n\nmy young lettuce plants\n\n> in spring?\n\n{ANSWER}",
        f"Ann:\n\n{ANSWER}\n\nHappy digging,\n",
        f"Garden experts,\n{ANSWER}\n\nR. B.",
        f"Hi Ann,\n\n{ANSWER}\n\nHope this helps,\nRob",
        f"{ANSWER}\n\nThus spake Ann:\n+ How do I keep slugs away\n+ from my young lettuce plants\n+ in spring?",
        f"{ANSWER}\n\n> Garden mailing list, see\nhttps://lists.example.org/rules",
        f"{ANSWER}\n\nThis email is confidential and privileged.\n\nThe company is registered in Kew.",
        f"Ann\n\n{ANSWER} -Robert",
        f"{ANSWER}\n\n{RULE}\nGrow slowly",
        f"{ANSWER}\n-- \nA garden is never finished, and neither is its gardener.",
        f"{ANSWER}\n\nRobert Birch, PhD\nDepartment of Botany\n12 Elm Road\nTel. 020 7946 0000",
        f"{ANSWER}\n\n{RULE}\nR. Birch | Allotment Society\nrb@example.org | +44 20 7946 0000\n{RULE}",
        f"{ANSWER}\n\nMit freundlichen Grüßen\nRobert\n\nSent from my phone",
        f"{ANSWER}\n{RULE}\nGarden mailing list\nhttps://lists.example.org/listinfo/garden",
        f"{ANSWER}\n\nThis email is confidential. If you are not the intended recipient,\nplease notify the sender.",
        f"{ANSWER}\n\t[[alternative HTML version deleted]]\n-------------- next part --------------\n"
        "A non-text attachment was scrubbed...\nName: bed.png\nURL: <https://lists.example.org/bed.png>",
        f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA1\n\n{ANSWER}\n-----BEGIN PGP SIGNATURE-----\n\niQEz\n"
        "-----END PGP SIGNATURE-----",
    ],
)
def test_only_the_authors_words_stay(text):
    assert cleaned(text) == ANSWER


def test_an_interleaved_reply_keeps_what_it_responds_to_unless_that_was_private():
    text = f"> Hello,\n>\n> {QUESTION}\nWith tape.\n> And is it dear to buy there?\nNo."
    assert cleaned(text) == f"<blockquote>\n{QUESTION}\n</blockquote>\n\nWith tape.\n\nNo."


def test_an_excerpt_is_short_inert_and_never_a_signature():
    earlier = f"{'The beds are long and wet. ' * 20}Is {{{{tape}}}} any good?"
    excerpt, reply = cleaned(f"> {earlier}\n\nYes, it is.", earlier).split("\n\n")
    assert (len(excerpt) < 300, "any good?" in excerpt, "{{" in excerpt, reply) == (True, True, False, "Yes, it is.")
    signed = f"{QUESTION}\n\nAnn Ash of the Allotment Society, ann@example.org"
    assert cleaned(f"{indent(signed, '> ', bool)}\n\nNot easily.", signed) == "Not easily."


def test_a_command_that_the_sentence_leads_into_stays():
    assert "> lay(tape, bed = 2)" in cleaned("You only need\n\n> lay(tape, bed = 2)\n\nfor it.", "lay(tape, bed = 2)")


def test_headings_within_output_stay_in_its_block():
    output = "> count(beds)\n[1] 4 9\n\nTotals:\n\n[1] 13"
    assert cleaned(f"{output}\n\nor\n\nsum(beds)") == f"<pre>\n{output}\n</pre>\n\nor\n\n<pre>\nsum(beds)\n</pre>"


def test_a_prompt_is_no_quotation_even_when_it_repeats_the_question():
    session = "> mean(c(1, 2, 6))\n[1] 3\n> fit@x.values\nNULL"
    assert cleaned(f"It works here:\n\n{session}", "mean(c(1, 2, 6))") == f"It works here:\n\n<pre>\n{session}\n</pre>"


def test_a_session_straight_below_a_quotation_stays():
    assert (
        cleaned(f"> {QUESTION}\n> lay(tape, bed = 2)\n\nThat is all.")
        == "<pre>\n> lay(tape, bed = 2)\n</pre>\n\nThat is all."
    )


def test_a_private_reply_that_is_passed_on_stays():
    assert cleaned(f"Forgot the list.\n\n{OUTLOOK}\n\n{ANSWER}") == f"Forgot the list.\n\n{ANSWER}"


def test_the_header_of_notes_goes_with_its_sender():
    header = "".join(
        f"{' ' * 9}{line}\n" for line in ("Ann Ash", "ann     To:  Garden", "        cc:", "        Subject:  Slugs")
    )
    assert cleaned(f"{ANSWER}\n\n{header}\n{QUESTION}") == ANSWER


def test_prose_flows_and_tables_keep_their_columns():
    table = "bed   slugs   snails\nA        12        3\nB         4        0"
    text = f"These are the counts that we took on the first two evenings of the\nweek:\n\n{table}\n\n- wet\n- mild"
    assert cleaned(text) == (
        f"These are the counts that we took on the first two evenings of the week:\n\n<pre>\n{table}\n</pre>\n\n"
        "* wet\n* mild"
    )


def test_what_follows_a_signature_can_be_content():
    text = f"{ANSWER}\n\nCheers,\nRobert\n\nP.S. Mind the edges.\n\ncut(tape, width = 4)"
    assert cleaned(text) == f"{ANSWER}\n\nP.S. Mind the edges.\n\n<pre>\ncut(tape, width = 4)\n</pre>"


def test_markup_is_inert_and_links_work():
    text = cleaned("Write {{Delete}} or [[Category:X]] and <b>sign</b> it ~~~~ (see https://example.org/a).")
    assert not any(markup in text for markup in ("{{", "[[", "<b", "~~~"))
    assert text.endswith("(see [https://example.org/a https://example.org/a]).")


PIECES = st.sampled_from(
    ["\n", "\n\n", "> ", "-- \n", RULE, "Ann wrote:", OUTLOOK, "Thanks,", "Robert", "f(x)", "```", " "]
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(PIECES | st.text(max_size=4), max_size=12).map("".join), st.sampled_from([" ", "\n", " <", "("]))
def test_no_surroundings_let_an_address_through(around, gap):
    assert "example.org" not in cleaned(f"{around}{gap}ann@example.org {around}")


@pytest.mark.parametrize(
    "piece",
    [
        "a",
        " ",
        "> ",
        "1 ",
        "-",
        "? ",
        "a.",
        "a@",
        "a_dot_",
        "a@b.org ",
        "a at ",
        "(",
        "http://",
        "Hi ",
        "thanks ",
        "\n",
        "Rob\n",
        "--\n",
        "a\n> b\n",
        "a b\n\n",
        "To: 1:00\n",
    ],
)
def test_time_grows_no_faster_than_the_text(tmp_path, piece):
    def seconds(size):
        text = f"x{piece * (size // len(piece))}! a@b.org 123456"
        start = time.process_time()
        read(tmp_path, ASKED, letter("Robert Birch", text, reply_to="q", subject=text.replace("\n", " "), hour=1))
        return time.process_time() - start

    assert seconds(16_000) < 16 * seconds(2_000) + 0.1
