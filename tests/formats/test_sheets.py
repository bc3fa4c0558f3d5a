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
    "name", ["one-dimensional", "nand", "fausett-and", "adaline-or", "li-hang"]
)
def test_the_step_table_of_a_solution_is_a_sheet_too(name):
    trace = pla_trace.solve(pla_trace.load(name, sections="table"))
    assert pla_trace.grade(trace, trace.to_markdown()).score == 10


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
    assert (
        "no column for w2" in pla_trace.grade("hardlim", CLEAN.replace("w2", "notes")).attention[0]
    )
    assert "Two columns" in pla_trace.grade("hardlim", CLEAN.replace("w2", "w1")).attention[0]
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
