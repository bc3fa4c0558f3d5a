import io
import re

import pytest

import pla_trace
from pla_trace import InputError

CLEAN = """step,sample,net,output,error,w1,w2
1,1,-0.6,0,1,2,1.2
2,2,0.4,1,-1,3,-0.8
3,3,0.8,1,-1,3,0.2
4,1,3.4,1,0,3,0.2
5,2,-2.6,0,0,3,0.2
6,3,-0.2,0,0,3,0.2
"""
LINES = CLEAN.splitlines()
GAPS = CLEAN.replace("3,-0.8\n3,3,0.8,1,-1,3,", "3,-0.8\n3,3,0.8,1,-1,,")
MARKDOWN = ["| " + line.replace(",", " | ") + " |" for line in LINES]


@pytest.mark.parametrize(
    "sheet",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "   "),
        "\ufeffHomework 1, Ada\r\n\r\n" + CLEAN.upper().replace("\n", "\r\n,,,,,,\r\n"),
        "\n".join([MARKDOWN[0].replace("w1", "$w_{1}$"), "|--:" * 7 + "|", *MARKDOWN[1:]]),
        "\n".join(",".join(line.split(",")[::-1]) for line in LINES),
        "\n".join([LINES[0], *LINES[:0:-1]]),
        "\n".join(LINES[1:]),
        "\n".join([LINES[0], "0,,,,,1,-0.8", "Pass 1", *LINES[1:4], LINES[0], *LINES[4:]]),
        "\n".join(line.split(",", 2)[2] for line in LINES),
        CLEAN.replace("net,output,error,w1,w2", "n,a,e,w₁,New W2"),
        CLEAN.replace("w2", "notes"),
        CLEAN.replace("w2", "w1"),
        CLEAN.replace("-0.6", "(-0.6)").replace("0.4", "(0.4)").replace("3.4", "3 + 0.4 = 3.4"),
        CLEAN.replace("0.4", "$\\tfrac{2}{5}$")
        .replace("3.4", "34×10⁻¹")
        .replace("\n2,2", "\n2,p₂"),
        re.sub(r",([-\d.]+,[-\d.]+)\n", r",(\1)\n", CLEAN).replace("w1,w2", "w"),
        "\n".join(map(",".join, zip(*(line.split(",") for line in LINES)))),
        re.sub(
            r"(\d),(\d),(.*),(.*),(.*),(.*),(.*)",
            r"Step \1: n=\3, a=\4, e=\5\n  w = [\6 \7]",
            CLEAN[34:],
        ),
        "\n".join("".join(f"{cell:>8}" for cell in line.split(",")) for line in GAPS.splitlines()),
        CLEAN.replace("net", "D").replace("\n4,", "\n1,"),
        *(CLEAN.replace("-", dash) for dash in "−–—‐"),
        CLEAN.replace("0.4", "2/5").replace("0.8", ".8").replace("1.2", "+12e-1"),
        *(
            CLEAN.replace("0,3,0.2", f"0,{mark},{mark}")
            for mark in ("", '"', '""""', "〃", "-", "same")
        ),
        CLEAN.replace("-0.2,0,0", "-0.2,〃,〃"),
        *(CLEAN.replace("w2\n", f"w2\n{label},,,,,1,-0.8\n") for label in ("", "-", "Start:")),
        "\n".join([LINES[0], *(f"{n}{line[1:]}" for n, line in enumerate(LINES[1:]))]),
        "\n".join(["```", MARKDOWN[0], "|-" * 7 + "|", *MARKDOWN[1:], "```"]),
        CLEAN.replace("\n4,", "\nPass 2,"),
        CLEAN.replace("\n4,", "\nSecond pass, same order\n(no.),-,-,-,-,-,-\n4,"),
        CLEAN.replace("0,3,0.2", '0,","').replace(",", ", ").replace("0.4", '"0,4"'),
        CLEAN.replace("net,output", "Net (n),Output (a)").replace("1.2", "1.2,update"),
    ],
)
def test_a_sheet_as_students_write_it(sheet):
    result = pla_trace.grade("hardlim", sheet)
    assert (result.score, result.attention) == (10, [])


@pytest.mark.parametrize(
    "name",
    [
        "one-dimensional",
        "nand",
        "fausett-and",
        "adaline-or",
        "li-hang",
        "cs188",
        "hebb-and",
        "two-neurons",
        "three-classes",
    ],
)
def test_the_step_table_of_a_solution_is_a_sheet_too(name):
    trace = pla_trace.solve(pla_trace.load(name, sections="table"))
    assert pla_trace.grade(trace, trace.to_markdown()).score == 10
    assert pla_trace.grade(trace, trace.to_text()).score == 10


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("2-Jan", "date"),
        ("01/02/2027", "date"),
        ("=A1+1", "formula"),
        ("1e999999999", "too large"),
        ("dunno", "not a number"),
    ],
)
def test_unreadable_is_not_wrong(cell, cause):
    result = pla_trace.grade("hardlim", CLEAN.replace("0.4", cell))
    (note,) = result.attention
    assert cell in note and cause in note and "Step 2" in note
    assert result.mistakes == [] and 9.5 < result.score < 10


def test_what_the_instructor_is_told():
    assert "decimal commas" in pla_trace.grade("hardlim", CLEAN.replace("0.4", "0,4")).attention[0]
    narrow = "\n".join(line.rpartition(",")[0] for line in LINES)
    assert "no column for w2" in pla_trace.grade("hardlim", narrow).attention[0]
    scribbles = pla_trace.grade("hardlim", LINES[0] + "\n" + "1,1,x,x,x,x,x\n" * 6, hints=True)
    assert scribbles.score == 0 and "20 more cells" in scribbles.to_text()


def test_blank_or_ditto_does_not_stand_for_an_update():
    assert pla_trace.grade("hardlim", CLEAN.replace("2,1.2", ",")).score < 10
    ditto = pla_trace.grade("hardlim", CLEAN.replace("2,1.2", "〃,〃"))
    assert "update-skipped" in ditto.mistakes[0].diagnoses


@pytest.mark.parametrize(
    ("sheet", "message"),
    [("\n", "empty"), ("a story\nabout perceptrons\n", "headings"), (CLEAN * 1000, "5,000 rows")],
)
def test_what_is_not_a_sheet(sheet, message):
    with pytest.raises(InputError, match=message):
        pla_trace.grade("hardlim", sheet)


class Frame:
    columns = LINES[0].split(",")

    def to_numpy(self):
        return [
            [float(cell or "nan") for cell in line.split(",")] for line in GAPS.splitlines()[1:]
        ]


@pytest.mark.parametrize("sheet", [Frame(), io.StringIO(CLEAN), io.BytesIO(CLEAN.encode())])
def test_a_data_frame_or_an_open_file(sheet):
    assert pla_trace.grade("hardlim", sheet).score == 10


@pytest.mark.parametrize("sheet", [None, 5, ["a", "b"]])
def test_what_is_no_sheet_in_python(sheet):
    with pytest.raises(InputError, match="expected a sheet"):
        pla_trace.grade("hardlim", sheet)


def test_an_accountants_brackets_are_not_taken_for_plain_ones():
    sheet = re.sub(r"-([\d.]+)", r"(\1)", CLEAN)
    assert "could not be read" in " ".join(pla_trace.grade("hardlim", sheet).attention)


@pytest.mark.parametrize(
    ("cells", "score"),
    [("w,b\n(1; 1),-3", 10), ("1,1,-3", 10), ("w0,w1,w2\n-3,1,1", 10), ("a,b,c\n1,-3,1", 0)],
)
def test_final_weights_in_other_forms(cells, score):
    problem = pla_trace.load("li-hang", ask="final")
    assert pla_trace.grade(problem, cells + "\n").score == score
