"""Files that were downloaded from a real Moodle."""

import codecs
import zipfile
from pathlib import Path

import pytest

from tests.support.classes import table
from tests.support.paths import CASES

REAL = CASES / "moodle"
RIGHT = [f"{name}@example.edu" for name in ("ada", "wei1", "wei2", "sean", "und", "ming")]


def graded(cli, name, language="en", source="assignment", status=0):
    sent, sheet = REAL / f"submissions-{name}.zip", REAL / f"worksheet-{name}-{language}.csv"
    return cli("grade", REAL / source, sent, "-o", "out", "--gradebook", sheet, status=status)


@pytest.mark.parametrize(
    ("name", "language"),
    [*(("plain", code) for code in ("en", "de", "fr", "ja")), ("text", "en"), ("blind", "en")],
)
def test_each_student_gets_their_own_grade(cli, name, language):
    said = graded(cli, name, language).out
    assert said.index("moodle-grades.csv") < said.index("moodle-feedback.zip") and "Tick" in said
    book = table()
    assert all((book[s]["score"], book[s]["status"]) == ("10", "graded") for s in RIGHT)
    assert 8.5 <= float(book["jose@example.edu"]["score"]) < 10
    assert book["soren@example.edu"]["status"] == "attention"
    assert book["none@example.edu"]["status"] == "missing"
    assert Path("out/moodle-grades.csv").read_bytes().startswith(codecs.BOM_UTF8)
    full = "20,00" if language in ("de", "fr") else "20.00"
    grade = {"en": "Grade", "de": "Bewertung", "fr": "Note", "ja": "評点"}[language]
    sent = table("out/moodle-grades.csv")
    (lower,) = [key for key, row in sent.items() if row[grade] != full]
    with zipfile.ZipFile(REAL / f"submissions-{name}.zip") as archive:
        (path,) = [path for path in archive.namelist() if "jose@" in path]
    assert len(sent) == 7 and lower.endswith(path.split("_")[1])


def test_every_member_gets_the_groups_mark(cli):
    graded(cli, "team-shared", source="problem.ini")
    assert [row["Grade"] for row in table("out/moodle-grades.csv").values()] == ["20.00"] * 9
    with zipfile.ZipFile("out/moodle-feedback.zip") as archive:
        assert [name[:8] for name in archive.namelist()] == ["Team A_1", "Team B_2", "Team C_3"]
    Path("out/decisions.csv").write_text("student,score\nada@example.edu,5\n")
    graded(cli, "team-shared", source="problem.ini")
    assert Path("out/summary.html").read_text("utf-8").count("Not in the feedback zip") == 3


def test_a_groups_number_is_not_a_participants(cli):
    with (
        zipfile.ZipFile(REAL / "submissions-team-shared.zip") as old,
        zipfile.ZipFile("a.zip", "w") as new,
    ):
        for name in old.namelist():
            if name.startswith("Team A"):
                new.writestr(name, old.read(name))
    sheet = REAL / "worksheet-team-shared-en.csv"
    cli("grade", REAL / "problem.ini", "a.zip", "-o", "out", "--gradebook", sheet)
    assert [row["Group"] for row in table("out/moodle-grades.csv").values()] == ["Team A"] * 3


def test_a_teachers_comments_are_never_sent_back(cli):
    graded(cli, "comments")
    old = table(REAL / "worksheet-comments-en.csv")
    assert all("Feedback comments" not in row for row in table("out/moodle-grades.csv").values())
    assert {old[key]["Feedback comments"] for key in table("out/moodle-comments.csv")} == {""}


def test_a_scale_is_named(cli):
    assert "scale" in graded(cli, "scale", status=2).err and not Path("out").exists()


@pytest.mark.parametrize(
    "name", ["participants-en", "participants-de", "worksheet-plain-fr", "worksheet-plain-ja"]
)
def test_a_roster_in_any_language(cli, name):
    cli("assign", "homework", "--roster", REAL / f"{name}.csv", "-o", "hw")
    names = {row["email"]: row["name"] for row in table("hw/roster.csv").values()}
    assert set(RIGHT) <= set(names) and set(names["ada@example.edu"].split()) == {"Ada", "Byron"}
