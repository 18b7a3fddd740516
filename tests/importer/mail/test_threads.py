import pytest

from tests.importer.mail.letters import ANSWER, ANSWERED, ASKED, QUESTION, letter, read, shape

FILLER = "Choose broad strips, press their edges firmly, polish twice yearly, and trim leaves which might form bridges."
MOLES = "I am trying to get rid of moles. Does anyone know a kind way?"


def reply(name, text, to="q a", hour=2, **more):
    return letter(name, text, reply_to=to, hour=hour, **more)


@pytest.mark.parametrize(
    ("name", "text", "to", "expected"),
    [
        ("Cy Cedar", "Try beer traps, sunk level with the soil.", "q", ("answer", 0)),
        ("Cy Cedar", "What version of lettuce is it?", "q", ("elaboration", 0)),
        ("Ann Ash", "I forgot to say that the beds are raised.", "q", ("elaboration", 0)),
        ("Ann Ash", "Never mind, I found the cause: a pile of wet boards.", "q", ("answer", 0)),
        ("Cy Cedar", "The tape has to be four centimetres wide.", "q a", ("elaboration", 1)),
        ("Cy Cedar", "That is not true of the large ones, which cross it.", "q a", ("rebuttal", 1)),
        ("Cy Cedar", "Another way is this:\n\n  sow(date = late)", "q a", ("answer", 0)),
        ("Cy Cedar", "Try beer traps, sunk level with the soil.", "q a", ("answer", 0)),
        ("Cy Cedar", "Yes, and you can clean it with vinegar.", "q a", ("elaboration", 1)),
        ("Cy Cedar", "Bob,\n\nYou could say how wide it has to be.", "q a", ("elaboration", 1)),
        ("Cy Cedar", "Wool is cheap, and it works on clay too.", "q", ("answer", 0)),
        ("Ann Ash", "Thanks, but where does one buy it?", "q a", ("elaboration", 1)),
        ("Bob Birch", "Clean it with vinegar once a month.", "q", ("elaboration", 1)),
    ],
)
def test_kinds(tmp_path, name, text, to, expected):
    _, [thread], _ = read(tmp_path, ASKED, ANSWERED, reply(name, text, to))
    assert shape(thread) == [("question", None), ("answer", 0), expected]
    assert not thread.solution


def test_thanks_are_evidence_and_no_post(tmp_path):
    thanks = [
        reply(
            "Ann Ash",
            "Oh, that worked. I had not expected so thin a strip of metal to stop every one of them.",
            id_="t",
        ),
        reply("Cy Cedar", "Danke, sehr gut."),
    ]
    late = reply("Di Dock", "It lasts for about three summers.", "q a t", hour=3)
    mailbox, [thread], _ = read(tmp_path, ASKED, ANSWERED, *thanks, late)
    question, answer, _ = thread.posts
    assert shape(thread) == [("question", None), ("answer", 0), ("elaboration", 1)]
    assert (question.votes, answer.votes, thread.solution, mailbox.skipped) == (3, 2, answer.key, {"thanks": 2})


def test_a_promise_to_try_marks_no_solution(tmp_path):
    _, [thread], _ = read(tmp_path, ASKED, ANSWERED, reply("Ann Ash", "Thanks, I'll try it."))
    assert (thread.posts[1].votes, thread.solution) == (1, "")


@pytest.mark.parametrize(
    ("first", "second", "days", "threads"),
    [
        ("Slugs on lettuce", "AW: [Garden] Re: slugs  on lettuce", 20, 1),
        ("Slugs on lettuce", "Re: Slugs on lettuce", 40, 2),
        ("Slugs on lettuce", "Slugs on lettuce", 2, 1),
        ("Slugs on lettuce", "Slugs on lettuce", 5, 2),
        ("Help!", "Help!", 1, 2),
    ],
)
def test_subject_and_date_stand_in_for_headers(tmp_path, first, second, days, threads):
    letters = letter("Ann Ash", QUESTION, subject=first), letter("Bob Birch", ANSWER, subject=second, hour=24 * days)
    assert read(tmp_path, *letters)[0].threads == threads


def test_a_hijacked_thread_is_split_but_a_renamed_one_is_not(tmp_path):
    hijack = reply("Cy Cedar", MOLES, subject="Moles under turf")
    renamed = reply("Di Dock", "It is sold by the metre.", subject="Copper prices (was: Slugs on lettuce)")
    _, [slugs, moles], _ = read(tmp_path, ASKED, ANSWERED, hijack, renamed)
    assert (len(slugs.posts), shape(moles), moles.title, moles.follows) == (
        3,
        [("question", None)],
        "Moles under turf",
        (),
    )


def test_a_question_that_ignores_its_thread_and_keeps_the_subject_is_split(tmp_path):
    long_answer = reply("Bob Birch", f"{ANSWER} {FILLER}", "q", id_="a", hour=1)
    text = (
        f"{MOLES} Their tunnels undermine every paving stone beside our terrace, making walking hazardous after dark."
    )
    _, [_, moles], _ = read(tmp_path, ASKED, long_answer, reply("Cy Cedar", f"{text} Neighbours suggest poison."))
    assert (moles.title, shape(moles)) == ("I am trying to get rid of moles", [("question", None)])


def test_circular_references_and_wrong_clocks(tmp_path):
    letters = reply("Ann Ash", QUESTION, "a", id_="q", hour=0), reply("Bob Birch", ANSWER, "q", id_="a", hour=-5)
    assert shape(read(tmp_path, *letters)[1][0]) == [("question", None), ("answer", 0)]


def test_copies_are_dropped_but_a_repeated_id_is_not_a_copy(tmp_path):
    resent, other = letter("Ann Ash", QUESTION, id_="q2", hour=1), letter("Cy", MOLES, id_="q", subject="Moles", hour=9)
    mailbox, threads, _ = read(tmp_path, ASKED, ASKED, resent, other, reply("Bob Birch", ANSWER, "q2"))
    assert (mailbox.messages, mailbox.duplicates, [len(thread.posts) for thread in threads]) == (5, 2, [2, 1])
    assert threads[1].posts[0].key == read(tmp_path, other)[1][0].posts[0].key != threads[0].posts[0].key


def test_next_month_finds_its_thread(tmp_path):
    _, [earlier], _ = read(tmp_path, ASKED, ANSWERED, reply("Ann Ash", "Thank you!", id_="t"))
    by_header = reply("Cy Cedar", "You should also water in the morning.", "q a t", hour=400)
    by_subject = letter("Cy Cedar", "Use wool pellets.", subject="Re: Slugs on lettuce", hour=400)
    for message, target in ((by_header, earlier.posts[1]), (by_subject, earlier.posts[0])):
        _, [later], _ = read(tmp_path, message, source="Garden")
        assert shape(later) == [("answer", None)]
        assert earlier.aliases[later.follows[0]] == target.key
        assert later.posts[0].key == read(tmp_path, ASKED, message)[1][0].posts[1].key
    assert earlier.aliases.keys().isdisjoint(read(tmp_path, by_subject, source="Another list")[1][0].follows)


def test_next_months_thanks_name_the_solution_only_if_they_are_the_askers(tmp_path):
    _, [earlier], _ = read(tmp_path, ASKED, ANSWERED)
    for name, solution in (("Ann Ash", earlier.posts[1].key), ("Cy Cedar", None)):
        _, [later], _ = read(tmp_path, reply(name, "Thanks, that worked.", hour=400))
        assert (later.posts, earlier.aliases.get(later.solution)) == ((), solution)


def test_an_ending_that_recurs_in_other_threads_is_a_signature_or_a_footer(tmp_path):
    motto, footer = "Wer einen Garten hat, lebt schon im Paradies.", "Archiv und Abmeldung stehen auf unserer Seite."
    letters = [
        letter(name, f"How deep should {crop} be sown in heavy soil?\n\n{ending}", subject=crop, hour=hour)
        for hour, (name, crop, ending) in enumerate(
            [
                ("Ann Ash", "beans", f"{motto}\n\n{footer}"),
                ("Ann Ash", "peas", f"{motto}\n\n{footer}"),
                ("Bob Birch", "leeks", footer),
                ("Cy Cedar", "beets", f"Mine is mostly clay.\n\n{footer}"),
            ]
        )
    ]
    endings = [thread.posts[0].text.partition("soil?")[2] for thread in read(tmp_path, *letters)[1]]
    assert endings == ["", "", "", "\n\nMine is mostly clay."]


def test_a_question_sent_again_under_another_subject_keeps_its_ending(tmp_path):
    text = f"{QUESTION}\n\n{FILLER}"
    _, threads, _ = read(tmp_path, letter("Ann Ash", text), letter("Ann Ash", text, subject="Snails", hour=9))
    assert [thread.posts[0].text for thread in threads] == [text, text]


def test_the_footer_names_the_list_better_than_the_tag(tmp_path):
    footer = "Garden-help mailing list\nhttps://lists.example.org/mailman/listinfo/garden-help"
    assert read(tmp_path, ASKED, reply("Bob Birch", f"{ANSWER}\n\n{footer}", "q"))[0].source == "garden-help"


def test_replies_to_one_absent_question_are_all_answers(tmp_path):
    _, [thread], _ = read(tmp_path, ANSWERED, reply("Cy Cedar", "Use wool pellets.", "q"))
    assert shape(thread) == [("answer", None), ("answer", None)]


def test_a_scrubbed_question_is_restored_from_a_reply(tmp_path):
    notice = "An HTML attachment was scrubbed...\nURL: <https://lists.example.org/attachment.html>"
    answer = reply("Bob Birch", f"Ann Ash wrote:\n> {QUESTION}\n\n{ANSWER}", "q")
    _, [thread], _ = read(tmp_path, letter("Ann Ash", notice, id_="q"), answer)
    assert [(post.author.name, post.text) for post in thread.posts] == [("Ann Ash", QUESTION), ("Bob Birch", ANSWER)]


@pytest.mark.parametrize(
    ("reason", "name", "subject", "text", "fields"),
    [
        ("bounce", "Mailer-Daemon", "Trouble", "No such user here.", ""),
        ("auto-reply", "Cy", "Re: Moles", "Back on Monday.", "Auto-Submitted: auto-replied\n"),
        ("auto-reply", "Cy", "Out of Office: Moles", "Back on Monday.", ""),
        ("administration", "Cy", "unsubscribe", "Please.", ""),
        ("announcement", "Cy", "[ANN] Seedbox", "It sorts seeds.", ""),
        ("announcement", "Cy", "Seedbox 2.1", "We are pleased to announce a faster Seedbox.", ""),
        ("announcement", "Cy", "Seed swap", "The tables are in the hall on Sunday.", ""),
        ("spam", "Cy", "Hello", "Dear friend, you have won. Click here.", ""),
        ("spam", "Cy", "Watches", "Shiny ones.", "X-Spam-Flag: YES\n"),
        ("not for archives", "Cy", "Moles", MOLES, "X-No-Archive: yes\n"),
    ],
)
def test_junk_is_counted_and_dropped(tmp_path, reason, name, subject, text, fields):
    mailbox, threads, _ = read(tmp_path, letter(name, text, subject=subject, fields=fields))
    assert (threads, mailbox.skipped, mailbox.threads) == ([], {reason: 1}, 1)


def test_a_question_about_a_release_is_no_announcement(tmp_path):
    text = "Seedbox 2.1 has been released, but I cannot install it. Does anyone know why?"
    assert len(read(tmp_path, letter("Cy", text, subject="Seedbox 2.1"))[1]) == 1


@pytest.mark.parametrize(
    ("subject", "title"),
    [
        ("[Garden] Help!!", QUESTION),
        ("[Garden] (no subject)", QUESTION),
        ("[Fwd: [Garden] Slugs on lettuce]", "Slugs on lettuce"),
        ("Pests", f"Pests: {QUESTION}"),
        ("Fwd: [Garden] beds[1] in C# plans", "Beds［1］ in C＃ plans"),
        ("Seeds from ann@example.org wanted", "Seeds from … wanted"),
    ],
)
def test_titles(tmp_path, subject, title):
    text = f"Hello all,\n\nI am new to this. {QUESTION} Any ideas?"
    assert read(tmp_path, letter("Ann Ash", text, subject=subject))[1][0].title == title


def test_no_reply_quotes_a_message_that_is_not_for_archives(tmp_path):
    secret = "My neighbour at number nine puts salt on them every single night."
    withheld = letter("Bob Birch", f"X-No-Archive: yes\n\n{secret}", id_="a", reply_to="q", hour=1)
    reply = letter("Cy Cole", f"> {QUESTION}\n\n{ANSWER}\n\n> {secret}\n\nThat harms the soil.", reply_to="q a", hour=2)
    mailbox, [thread], _ = read(tmp_path, ASKED, withheld, reply)
    assert mailbox.skipped == {"not for archives": 1}
    assert not any("neighbour" in post.text for post in thread.posts)
