"""Files that a class sends, and ways to read the results."""

import csv
import zipfile
from pathlib import Path

MOODLE = """\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade",\
"Last modified (grade)","Feedback comments"
"Participant 41","Ada Byron",ADA@example.edu,Submitted,,100.00,-,
"Participant 42","Sam Lee",sam2@example.edu,Submitted,,100.00,"Monday, 4 January 2027, 9:00 AM",Mine
"Participant 43","Sam Lee",sam1@example.edu,"No submission",,100.00,-,
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Sheet 1 (8),Final Score
    Points Possible,,,,,5.00,20.00,(read only)
"Byron, Ada",901,ab1,ada,A,4.00,,80
"Kay, Émile",902,,,A,3.00,,60
"""


def zipped(members):
    with zipfile.ZipFile("sent.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return "sent.zip"


def table(path="out/gradebook.csv"):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {next(iter(row.values())): row for row in csv.DictReader(file)}


def with_slip(key):
    head, first, *rest = key.splitlines()
    cells = first.split(",")
    return "\n".join([head, ",".join([*cells[:4], str(-int(cells[4]) or 7), *cells[5:]]), *rest])


def graded(cli, source, sheets, *options):
    Path("sent").mkdir(exist_ok=True)
    for name, text in sheets.items():
        Path("sent", name).parent.mkdir(exist_ok=True)
        Path("sent", name).write_text(text)
    cli("grade", source, "sent", "-o", "out", *options)
    return table()
