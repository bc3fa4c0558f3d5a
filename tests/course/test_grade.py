import zipfile
from pathlib import Path

import pytest

from tests.support.classes import CANVAS, MOODLE, graded, table, with_slip, zipped


def test_every_student_and_every_file_is_accounted_for(cli, issued):
    Path("sent/__MACOSX").mkdir(parents=True)
    for name, text in {
        "AB1.csv": issued("ab1"),
        "ek2.csv": with_slip(issued("ek2")),
        "sl3.csv": issued("ab1"),
        "sl4.pdf": "%PDF-1.4",
        "who.csv": "",
        "__MACOSX/x": "",
        ".DS_Store": "",
    }.items():
        Path("sent", name).write_text(text)
    assert (
        "2 graded, 1 missing, 2 for your attention. Matched to nobody: 1 file."
        in cli("grade", "hw", "sent", "-o", "out").out
    )
    book = table()
    assert book["ab1"]["score"] == "10" and 9 < float(book["ek2"]["score"]) < 10
    assert "variant of ab1" in book["sl3"]["reason"] and "PDF" in book["sl4"]["reason"]
    assert (
        book["sl4"]["score"] == book["xx5"]["score"] == ""
        and "no student" in book["who.csv"]["reason"]
    )
    assert book["xx5"]["name"].startswith("'=")
    summary = Path("out/summary.html").read_text(encoding="utf-8")
    assert (
        "<b>" not in summary and "histogram" in summary and "Steps where most went wrong" in summary
    )
    Path("sent/ek2.csv").unlink()
    Path("out/submissions/ek2/1-ek2.csv").unlink()
    cli("grade", "hw", "sent", "-o", "out")
    assert sorted(path.stem for path in Path("out/feedback").iterdir()) == ["ab1", "sl3"]


def test_a_zip_is_read_with_a_cap_and_never_unpacked(cli, issued):
    members = {
        "../../ab1.csv": "0" * 5_000_000,
        "ek2.csv": "",
        "sl3.csv": issued("sl3"),
        "sl3 (1).csv": issued("sl3"),
        "sl4/sheet.csv": Path("hw/students/sl4.csv").read_text(),
    }
    zipped(members)
    with zipfile.ZipFile("sent.zip", "a", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("xx5.csv", issued("xx5"))
    cli("grade", "hw", "sent.zip", "-o", "out")
    reasons = {
        "ab1": "1 MB",
        "ek2": "empty",
        "sl3": "Several files",
        "sl4": "no answers",
        "xx5": "unusual",
    }
    for student, row in table().items():
        assert reasons[student] in row["reason"] and (row["status"], row["score"]) == (
            "attention",
            "",
        )


def test_damaged_zips(cli, issued):
    data = bytearray(Path(zipped({"ab1.csv": issued("ab1")})).read_bytes())
    data[50] ^= 0xFF
    Path("sent.zip").write_bytes(data)
    cli("grade", "hw", "sent.zip", "-o", "out")
    assert "damaged" in table()["ab1"]["reason"]
    Path("sent.zip").write_bytes(data[:40])
    assert "damaged" in cli("grade", "hw", "sent.zip", "-o", "out", status=2).err


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle(cli, issued, joint):
    Path("grades.csv").write_text(MOODLE, encoding="utf-8")
    prefixes = [
        f"{who}_assignsubmission_file{joint}"
        for who in ("Ada Byron_41", "Sam Lee_42", "Emile Kay_44")
    ]
    sent = zipped(
        {
            prefix + "answers.csv": issued(student)
            for prefix, student in zip(prefixes, ("ab1", "sl4", "ek2"))
        }
    )
    cli("grade", "hw", sent, "-o", "out")
    assert table()["sl4"]["status"] == "missing" and table()["ek2"]["status"] == "graded"
    cli("grade", "hw", sent, "-o", "out", "--gradebook", "grades.csv")
    assert table()["sl4"]["status"] == "graded" and "grading file" in table()["ek2"]["reason"]
    filled, original = table("out/moodle-grades.csv"), table("grades.csv")
    assert [row["Grade"] for row in filled.values()] == ["100.00", "100.00"]
    assert "Feedback comments" not in filled["Participant 42"]  # so the teacher's own one stays
    comments = table("out/moodle-comments.csv")
    assert {k: r["Feedback comments"] for k, r in comments.items()} == {
        "Participant 41": "10 out of 10."
    }
    assert all(
        original[key]["Last modified (grade)"] == row["Last modified (grade)"]
        for key, row in filled.items()
    )
    with zipfile.ZipFile("out/moodle-feedback.zip") as archive:
        assert archive.namelist() == [prefix + "feedback.html" for prefix in prefixes[:2]]


def test_canvas(cli, issued):
    Path("grades.csv").write_text(CANVAS, encoding="utf-8")
    sent = zipped(
        {
            "byronada_LATE_901_55_answers-1.csv": issued("ab1"),
            "kayemile_902_56_ab1.csv": issued("ek2"),
            "leesam_903_57_sl4.csv": issued("sl4"),
        }
    )
    words = "grade", "hw", sent, "-o", "out", "--gradebook", "grades.csv"
    cli(*words, "--column", "sheet 1")
    assert [row["Sheet 1 (8)"] for row in table("out/canvas-grades.csv").values()] == ["20.00"] * 3
    assert table()["sl4"]["score"] == "10"
    cli(*words)
    assert (
        table("out/canvas-grades.csv")["Byron, Ada"]["Homework 1: the perceptron rule"] == "10.00"
    )
    assert "unknown column" in cli(*words, "--column", "exam", status=2).err
    assert "as downloaded" in cli(*words[:-1], "roster.csv", status=2).err


def test_regrading_is_one_command(cli, issued):
    sent = zipped({"ab1.csv": issued("ab1")})
    cli("grade", "hw", sent, "-o", "out", "--set", "points=4")
    assert table()["ab1"]["score"] == "4"
    Path("new.ini").write_text(cli("examples", "homework").out.replace("points = 10", "points = 6"))
    cli("grade", "hw", sent, "-o", "out", "--grading", "new.ini")
    assert table()["ab1"]["score"] == "6"
    assert (
        "once a problem is issued"
        in cli("grade", "hw", sent, "-o", "out", "--set=rate=2", status=2).err
    )


def test_one_problem_for_everybody(cli, issued):
    key = cli("solve", "nand", "--format", "csv").out
    sent = zipped(
        {
            "ab1.csv": key,
            "b-2/answers.csv": key,
            "Bo Li_7_assignsubmission_file/a.csv": key,
            "con.csv": key,
        }
    )
    cli("grade", "nand", sent, "-o", "out")
    assert {key: row["score"] for key, row in table().items()} == {
        "ab1": "10",
        "b-2": "10",
        "7": "10",
        "con.csv": "",
    }
    cli("grade", "nand", sent, "-o", "out", "--roster", "roster.csv")
    assert table()["ek2"]["status"] == "missing"


def test_marks_go_nowhere_that_students_see_and_stale_uploads_are_set_aside(cli, issued):
    Path("grades.csv").write_text(MOODLE, encoding="utf-8")
    sent = zipped({"ab1.csv": issued("ab1")})
    assert "students see" in cli("grade", "hw", sent, "-o", "hw/students", status=2).err
    cli("grade", "hw", sent, "-o", "out", "--gradebook", "grades.csv")
    cli("grade", "hw", sent, "-o", "out")
    assert [path.name for path in Path("out").glob("*grades.csv")] == ["outdated-moodle-grades.csv"]


def test_a_sheet_from_other_numbers_is_never_a_silent_zero(cli, issued):
    rows = [line.split(",") for line in issued("ab1").splitlines()]
    for row in rows[-2:]:
        row[2] += "7"
    slipped = "\n".join(map(",".join, rows))
    assert "variant of ab1" in graded(cli, "hw", {"ek2.csv": slipped})["ek2"]["reason"]
    keys = {f"{student}.csv": issued(student) for student in ("ab1", "ek2", "sl3")}
    rows = graded(cli, "homework", keys)
    assert {student: row["status"] for student, row in rows.items()} == dict.fromkeys(
        ("ab1", "ek2", "sl3"), "attention"
    )


def test_with_no_roster_folders_name_the_senders_of_like_named_files(cli):
    key = cli("solve", "nand", "--format=csv").out
    assert set(graded(cli, "nand", {"ada/hw1.csv": key, "bob/hw1.csv": key})) == {"ada", "bob"}


def test_a_name_in_another_order_is_not_guessed(cli):
    Path("r.csv").write_text('student,name\nwl,Wei Li\nab,"Byron, Ada"\n')
    key, path = cli("solve", "nand", "--format=csv").out, "{}_assignsubmission_file/a.csv"
    sheets = {path.format(sender): key for sender in ("Li Wei_7", "Ada Byron_8")}
    rows = graded(cli, "nand", sheets, "--roster=r.csv")
    assert [row["status"] for row in rows.values()] == ["missing", "graded", "attention"]


def test_regrading_updates_its_own_comment_and_keeps_every_earlier_upload(cli, issued):
    old = "3 out of 10. The bias not updated."
    Path("m.csv").write_text(MOODLE.replace(",100.00,-,\n", f"30.00,100.00,-,{old}\n", 1), "utf-8")
    for _ in range(3):
        graded(cli, "hw", {"ab1.csv": issued("ab1")}, "--gradebook=m.csv")
    comment = table("out/moodle-grades.csv")["Participant 41"]["Feedback comments"]
    assert comment == "10 out of 10."
    assert len(list(Path("out").glob("outdated-*grades.csv"))) == 2


def test_an_interrupted_regrade_leaves_the_last_run_whole(cli, issued, monkeypatch):
    def interrupted(people, verb):
        yield people[0]
        raise KeyboardInterrupt

    graded(cli, "hw", {"ab1.csv": issued("ab1")})
    before = {path: path.is_file() and path.read_bytes() for path in Path("out").rglob("*")}
    monkeypatch.setattr("pla_trace.cli.verbs.grade.progress", interrupted)
    cli("grade", "hw", "sent", "-o", "out", "--set=points=20", status=130)
    assert {path: path.is_file() and path.read_bytes() for path in Path("out").rglob("*")} == before


def test_an_edited_record_does_not_mark_a_late_student_differently(cli, issued):
    master = Path("hw/assignment.ini")
    master.write_text(master.read_text().replace("points = 10", "points = 20"))
    Path("late.csv").write_text("student\nzz9\n")
    cli("assign", master, "--roster=late.csv", "-o", "hw")
    assert {row["max_score"] for row in graded(cli, "hw", {}).values()} == {"10"}
    assert "--grading" in cli("grade", "hw", "sent", "-o", "out").out
