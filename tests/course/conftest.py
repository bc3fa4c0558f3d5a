from pathlib import Path

import pytest

ROSTER = """student,name,email
ab1,Ada Byron,ada@example.edu
ek2,Émile Kay,emile@example.edu
sl3,Sam Lee,sam1@example.edu
sl4,Sam Lee,sam2@example.edu
xx5,"=HYPERLINK(""x"")<b>",x@example.edu
"""


@pytest.fixture
def issued(cli):
    """Issues the homework into hw/, and returns a function that gives a student's key."""
    Path("roster.csv").write_text(ROSTER, encoding="utf-8")
    cli("assign", "homework", "--roster", "roster.csv", "-o", "hw")
    return lambda student: Path("hw", "keys", f"{student}.csv").read_text()
