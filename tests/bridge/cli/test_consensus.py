import pytest

ROWS = {"Ada": "aabca", "Bo": "aabcb", "Cy": "aabca", "Zoë": "babc "}
LONG = ["item,member,answer"] + [f"Q{n},{who},{one}" for who, row in ROWS.items() for n, one in enumerate(row)]
SHEET = ["member,Q0,Q1,Q2,Q3,Q4"] + [",".join([who, *row]) for who, row in ROWS.items()]


@pytest.fixture
def saved(tmp_path):
    def save(lines, encoding="utf-8"):
        (path := tmp_path / "answers.csv").write_text("\n".join(lines), encoding)
        return path

    return save


def test_a_table_gives_answers_and_competences(footpath, saved):
    [found] = footpath.json("consensus", saved(LONG))
    assert [(one["item"], one["answer"]) for one in found["items"]] == [(f"Q{n}", a) for n, a in enumerate("aabca")]
    competence = {one["member"]: one["competence"] for one in found["members"]}
    assert competence["Ada"] > competence["Zoë"] > 0
    assert found["eigenvalue_ratio"] > 3
    assert "4 members answered 5 items. They share one view." in footpath("consensus", saved(LONG))


@pytest.mark.parametrize(
    ("lines", "encoding"),
    [
        (SHEET, "utf-8-sig"),
        (["Spring survey;;;;;", "", *(line.replace(",", ";") for line in SHEET), ";;;;;"], "windows-1252"),
        ([*SHEET[:-1], SHEET[-1] + "#REF!", "Total,4,4,4,4,3"], "utf-8"),
        (["item,Ada,Bo,Cy,Zoë", *(f"Q{n}," + ",".join(row[n] for row in ROWS.values()) for n in range(5))], "utf-8"),
        (["Items,Ada,Bo,Cy,Zoë", *(f"Q{n}," + ",".join(row[n] for row in ROWS.values()) for n in range(5))], "utf-8"),
        ([SHEET[0].removeprefix("member,"), *SHEET[1:]], "utf-8"),
        (["Timestamp,Name,Q0,Q1,Q2,Q3,Q4", *(f"1/4/2026 10:01,{line}" for line in SHEET[1:])], "utf-8"),
        ([SHEET[0].removeprefix("member"), *SHEET[1:]], "utf-16"),
        ([SHEET[0].replace("Q1", '"Q1\n"'), *SHEET[1:], SHEET[1]], "utf-8"),
        ([",".join(reversed(line.split(","))) for line in LONG] + ["N/A,Zoë,Q4", " A ,Ada,Q0"], "utf-8"),
    ],
)
def test_other_forms_of_the_same_answers_give_the_same(footpath, saved, lines, encoding):
    assert footpath.json("consensus", saved(lines, encoding)) == footpath.json("consensus", saved(LONG))


def test_points_are_averaged_only_when_asked(footpath, saved):
    path = saved(["member,A,B,C", "a,1,1,5", "b,1,2,5.0", "c,5,1,4", "d,5,2,5", "e,3,1,4"])
    assert footpath.json("consensus", path, "--ordinal")[0]["items"][0]["answer"] == "3"
    assert footpath.json("consensus", path)[0]["items"][0]["answer"] != "3"
    assert "--ordinal" in footpath.notes


@pytest.mark.parametrize(
    ("lines", "best"),
    [
        (["member;Q1;Q2", "A;x, y, z;a, b", "B;x, y, z;a, b", "C;x, y, z;r"], {"Q1": "x, y, z", "Q2": "a, b"}),
        (["name;Red, tan, or blue?;Big", "A;red;y", "B;red;y", "C;tan;y"], {"Red, tan, or blue?": "red", "Big": "y"}),
        (["Quiz, May", "name,Q1,Q2", "A,a,b", "B,a,b", "C,a,b"], {"Q1": "a", "Q2": "b"}),
        (["member,Q1,Q2", "A,-,Na", "B,-,Na", "C,+,Na"], {"Q1": "-", "Q2": "Na"}),
    ],
)
def test_commas_and_signs_in_a_sheet_are_text(footpath, saved, lines, best):
    [found] = footpath.json("consensus", saved(lines))
    assert {one["item"]: one["answer"] for one in found["items"]} == best
    assert [one["member"] for one in found["members"]] == ["A", "B", "C"]


def test_what_was_assumed_is_said(footpath, saved):
    footpath("consensus", saved(["Timestamp,Name,Q1,Q2", "1,A,a,-", "2,B,a,NA", "3,C,a,-"]))
    for note in ("named by the column 'Name'", "Left out: 'Timestamp'", "no answer: 2 with '-', 1 with 'NA'"):
        assert note in footpath.notes


def test_a_split_scale_is_divided_and_a_longer_one_refused(footpath, saved):
    lines = ["member,A,B", "a,1,4", "b,1,4", "c,5,4", "d,5,4"]
    assert "Divided" in footpath("consensus", saved(lines), "--ordinal")
    assert "the answer 7 to 'B'" in footpath.refusal("consensus", saved([*lines, "e,1,7"]), "--ordinal")


def test_doubtful_lines_are_pointed_out(footpath, saved):
    footpath("consensus", saved([*LONG, "Q0,Ada,c", "Q1,ADA,a", ",Bo,a"]))
    for note in ("line 22 skipped: the earlier answer of 'Ada'", "line 24 skipped: no item", "'ADA' count as two"):
        assert note in footpath.notes


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["item,member,reply", *LONG[1:]], "no column called answer"),
        (LONG[:1], "no answers"),
        (SHEET[:3], "2 of the 3 members"),
        (["task,worker,label", *LONG[1:]], "line 7: 'Q0' is on line 2 too"),
        (["member,Q0,Q0", "a,1,1"], "two columns are called 'Q0'"),
        (["item,member,answer", "a,a,1", "b,b,1", "c,c,1"], "no item that two members answered"),
        (["Just a sentence."], "has no header"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(footpath, saved, lines, cause):
    assert cause in footpath.refusal("consensus", saved(lines))
