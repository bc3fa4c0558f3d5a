"""The instructor has the last word, and nothing that was typed is lost."""

import errno
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.classes import MOODLE, graded, table, with_slip, zipped
from tests.support.paths import ROOT


def typed(path, text):
    with open(path, "a", encoding="utf-8", newline="") as file:
        file.write(text)


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path("out").rglob("*")}


def test_a_decision_settles_a_case_until_the_submission_changes(cli, issued):
    Path("m.csv").write_text(MOODLE, encoding="utf-8")
    graded(cli, "hw", {"ab1.pdf": "%PDF-1.4"})
    assert table("out/decisions.csv")["ab1"]["score"] == ""
    typed("out/decisions.csv", "ab1,,7,Marked <on> paper\nsl3,,50%,\n")
    mine = Path("out/decisions.csv").read_bytes()
    book = graded(cli, "hw", {}, "--gradebook=m.csv")
    assert [(book[s]["score"], book[s]["status"]) for s in ("ab1", "sl3")] == [
        ("7", "graded"),
        ("5", "graded"),
    ]
    assert "Marked &lt;on&gt; paper" in Path("out/feedback/ab1.html").read_text(encoding="utf-8")
    assert [row["Grade"] for row in table("out/moodle-grades.csv").values()] == ["70.00", "50.00"]
    row = graded(cli, "hw", {"ab1.csv": issued("ab1")})["ab1"]
    assert row["status"] == "attention" and "decided on 7" in row["reason"]
    assert Path("out/decisions.csv").read_bytes().startswith(mine)
    typed("out/decisions.csv", "ab1,,7,\n")
    assert graded(cli, "hw", {})["ab1"]["status"] == "graded"


@pytest.mark.parametrize(("row", "cause"), [("ab1,,lots,", "lots"), ("zz9,,5,", "zz9")])
def test_a_faulty_decision_changes_nothing(cli, issued, row, cause):
    graded(cli, "hw", {"ab1.csv": issued("ab1")})
    typed("out/decisions.csv", row)
    before = contents()
    message = cli("grade", "hw", "sent", "-o", "out", status=2).err
    assert cause in message and "line 2" in message and contents() == before


def test_a_score_typed_into_the_gradebook_becomes_a_decision(cli, issued):
    graded(cli, "hw", {"ab1.csv": issued("ab1")})
    book = Path("out/gradebook.csv")
    book.write_bytes(book.read_bytes().replace(b"Byron,10,", b"Byron,6.5,"))
    for _ in range(2):
        assert graded(cli, "hw", {})["ab1"]["score"] == "6.5"
    assert table("out/decisions.csv")["ab1"]["score"] == "6.5"


def test_files_that_we_did_not_write_are_kept(cli, issued):
    Path("out/feedback").mkdir(parents=True)
    names = "gradebook.csv", "roster.csv", "summary.html", "feedback/ab1.html", "feedback/x.html"
    for name in names:
        Path("out", name).write_text(f"my {name}")
    graded(cli, "hw", {"ab1.csv": issued("ab1")})
    assert {f"my {name}".encode() for name in names} <= set(contents().values())
    assert "yours" in cli("assign", "homework", "--roster=roster.csv", "-o", "out", status=2).err


def test_a_late_folder_adds_to_the_results(cli, issued):
    graded(cli, "hw", {"ab1.csv": issued("ab1")})
    shutil.rmtree("sent")
    book = graded(cli, "hw", {"ek2.csv": issued("ek2")})
    assert [book[s]["score"] for s in ("ab1", "ek2")] == ["10", "10"]
    links = re.findall(r'<a href="(.*?)"', Path("out/summary.html").read_text(encoding="utf-8"))
    assert {"feedback/ab1.html", "../hw/keys/ek2.html", "submissions/ab1/1-ab1.csv"} <= set(links)
    assert all(Path("out", link).exists() for link in links)


def test_marks_from_the_first_release_are_carried_over(cli, issued):
    Path("out/feedback").mkdir(parents=True)
    Path("out/gradebook.csv").write_text(
        "student,name,score,max_score,status,reason\nab1,Ada Byron,9.833,10,graded,\n"
        "sl3,Sam Lee,4,10,missing,\nek2,,,10,missing,\n"
    )
    Path("out/feedback/ab1.html").write_text("<p>Score: 9.833 out of 10.</p>")
    for _ in range(2):
        book = graded(cli, "hw", {"ek2.csv": issued("ek2")})
        assert [book[s]["score"] for s in ("ab1", "sl3", "ek2")] == ["9.833", "4", "10"]
    assert "9.833" in Path("out/feedback/ab1.html").read_text()


@pytest.mark.parametrize("failing", [1, 4, 7])
def test_a_full_disk_leaves_the_last_results(cli, issued, monkeypatch, failing):
    graded(cli, "hw", {"ab1.csv": issued("ab1")})
    Path("sent/ab1.csv").write_text(with_slip(issued("ab1")))
    before, replace, calls = contents(), os.replace, []

    def faulty(*paths):
        calls.append(paths)
        if len(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(*paths)

    monkeypatch.setattr(os, "replace", faulty)
    assert "No space" in cli("grade", "hw", "sent", "-o", "out", status=2).err
    assert contents() == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal to catch")
def test_a_run_that_is_told_to_stop_leaves_no_litter(cli):
    key = cli("solve", "nand", "--format=csv").out
    graded(cli, "nand", {"a.csv": key})
    before = contents()
    for number in range(1500):
        Path(f"sent/s{number}.csv").write_text(key)
    home = {**os.environ, "PYTHONPATH": str(ROOT)}
    words = [sys.executable, "-m", "pla_trace", "grade", "nand", "sent", "-o", "out"]
    with subprocess.Popen(words, env=home, stderr=subprocess.PIPE) as process:
        while process.poll() is None and not any(Path("out").glob(".unfinished-*/*")):
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
        assert b"Traceback" not in process.communicate()[1]
    assert contents() == before


def test_a_grade_in_the_download_stays(cli, issued):
    Path("m.csv").write_text(
        MOODLE.replace(",100.00,-,\n", "70.00,100.00,-,Late: 30% off\n", 1), "utf-8"
    )
    graded(cli, "hw", {"ab1.csv": issued("ab1")}, "--gradebook=m.csv")
    assert table("out/moodle-grades.csv") == {}
    assert "Late: 30% off" in Path("out/summary.html").read_text(encoding="utf-8")


def test_namesakes_stay_when_the_roster_is_left_out(cli, issued):
    key = cli("solve", "nand", "--format=csv").out
    graded(cli, "nand", {"sl3.csv": key, "sl4.csv": key}, "--roster=roster.csv")
    shutil.rmtree("sent")
    assert set(graded(cli, "nand", {"ab1.csv": key})) == {"sl3", "sl4", "ab1"}


def test_the_first_folder_does_not_undo_later_work(cli, issued):
    first = graded(cli, "hw", {"ab1.csv": with_slip(issued("ab1"))})["ab1"]["score"]
    old_copy = Path("out/gradebook.csv").read_bytes()
    cli("grade", "hw", zipped({"ab1.csv": issued("ab1")}), "-o", "out")
    assert graded(cli, "hw", {})["ab1"]["score"] == "10" != first
    Path("out/gradebook.csv").write_bytes(old_copy)
    assert "old copy" in cli("grade", "hw", "sent", "-o", "out", status=2).err


def test_a_decision_keeps_its_worth_when_the_points_change(cli, issued):
    graded(cli, "hw", {})
    typed("out/decisions.csv", "ab1,,8,\nek2,,80%,\n")
    book = graded(cli, "hw", {}, "--set=points=20")
    assert "8 out of 10" in book["ab1"]["reason"] and book["ek2"]["score"] == "16"
    typed("out/decisions.csv", "ab1,,16,\n")
    assert graded(cli, "hw", {}, "--set=points=20")["ab1"]["score"] == "16"


def test_sorting_the_decisions_changes_none(cli, issued):
    graded(cli, "hw", {})
    for rows in ("ab1,,3,\nab1,,6,\n", "ab1,,6,\nab1,,3,\n"):
        Path("out/decisions.csv").write_text("student,part,score,comment\n" + rows)
        assert graded(cli, "hw", {})["ab1"]["score"] == "6"


def test_another_problems_results_are_set_aside_whole(cli, issued):
    graded(cli, "hw", {"ab1.csv": issued("ab1")})
    typed("out/decisions.csv", "ab1,,3,\n")
    book = graded(cli, "nand", {"ab1.csv": cli("solve", "nand", "--format=csv").out})
    assert book["ab1"]["score"] == "10" and table("out/decisions.csv") == {}
    assert table("out/outdated-decisions.csv")["ab1"]["score"] == "3"
    assert Path("out/outdated-submissions/ab1/1-ab1.csv").read_text() == issued("ab1")
