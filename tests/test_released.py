"""What a release wrote must open in every later one. Never edit the files in tests/released/."""

import csv
from pathlib import Path

from tests.support.paths import ROOT

FOLDER = ROOT / "tests" / "released" / "format-1"


def test_an_assignment_folder_and_its_sheets_are_still_marked(cli):
    cli("grade", FOLDER, FOLDER / "keys", "-o", "out")
    rows = list(csv.DictReader(Path("out/gradebook.csv").read_text().splitlines()))
    assert [(row["student"], row["score"]) for row in rows] == [("ab1", "10"), ("cd2", "10")]


def test_its_variants_are_drawn_again_on_any_python(cli):
    cli("assign", FOLDER / "assignment.ini", "--roster", FOLDER / "roster.csv", "-o", "again")
    for key in (FOLDER / "keys").iterdir():
        assert Path("again/keys", key.name).read_text() == key.read_text()
