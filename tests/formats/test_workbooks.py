"""Workbooks, built here part by part as the standards describe them."""

import io
import random
import zipfile
from pathlib import Path

import pytest

import pla_trace
from pla_trace import InputError
from pla_trace.formats.table import read_table

LINK = '<Relationship Id="{}" Type="http://x/relationships/{}" Target="{}"/>'
KEY = [line.split(",") for line in pla_trace.solve("hardlim").to_csv().splitlines()]


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return out.getvalue()


def xlsx_parts(rows):
    links = [("a", "worksheet", "/xl/old.xml"), ("b", "worksheet", "s/1.xml")]
    links += [("c", "sharedStrings", "words.xml"), ("d", "styles", "looks.xml")]
    return {
        "xl/_rels/workbook.xml.rels": f"<R>{''.join(LINK.format(*link) for link in links)}</R>",
        "xl/workbook.xml": '<w xmlns="strict" xmlns:r="r"><sheets><sheet state="hidden" r:id="a"/>'
        '<sheet r:id="b"/></sheets></w>',
        "xl/old.xml": "<w><row><c><v>9</v></c></row></w>",
        "xl/s/1.xml": f'<w xmlns="strict"><sheetData>{rows}</sheetData></w>',
        "xl/words.xml": "<s><si><r><t>w</t></r><r><t>1</t></r><rPh><t>x</t></rPh></si></s>",
        "xl/looks.xml": '<s><numFmts><numFmt numFmtId="164" formatCode="d\\-mmm"/><numFmt numFmtId='
        '"165" formatCode="0.0&quot; mm&quot;;[Red]0"/></numFmts><cellXfs><xf numFmtId="0"/>'
        '<xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="16"/></cellXfs></s>',
    }


def ods(rows):
    spaces = 'xmlns:t="table" xmlns:o="office" xmlns:x="text"'
    return zipped({"content.xml": f"<d {spaces}><t:table>{rows}</t:table></d>"})


def ods_of(table):
    cell = "<t:table-cell><x:p>{}</x:p></t:table-cell>"
    return ods("".join(f"<t:table-row>{''.join(map(cell.format, r))}</t:table-row>" for r in table))


def test_the_cells_of_an_xlsx():
    rows = (
        '<row r="3"><c r="B3" t="s"><v>0</v></c><c r="D3"><v>0.30000000000000004</v></c>'
        '<c s="2"><f>1+1</f><v>2.25</v></c></row><row><c/><c s="1"><v>46389</v></c>'
        '<c s="3"><v>46389</v></c><c><f>A1</f></c><c t="e"><v>#DIV/0!</v></c></row>'
    )
    table = read_table(zipped(xlsx_parts(rows)), "book", 9)
    assert table.rows == [["w1", "", "0.3", "2.25"], ["2027-01-02", "2027-01-02", "=A1", "#DIV/0!"]]
    assert table.lines == [3, 4]


def test_the_cells_of_an_ods():
    rows = (
        '<t:table-row t:number-rows-repeated="2"><t:table-cell o:value="0.125" '
        't:number-columns-repeated="2"><x:p>0.13</x:p></t:table-cell><t:covered-table-cell/>'
        "<t:table-cell><x:p>a<x:s/>b</x:p></t:table-cell></t:table-row><t:table-row "
        't:number-rows-repeated="1048570"><t:table-cell t:number-columns-repeated="16384"/>'
        "</t:table-row>"
    )
    assert read_table(ods(rows), "book", 9).rows == [["0.125", "0.125", "", "a b"]] * 2


def test_wherever_a_table_is_read(cli):
    Path("sheet.ods").write_bytes(ods_of([["Ada"], *KEY]))
    assert "10 out of 10" in cli("grade", "hardlim", "sheet.ods").out
    Path("data.ods").write_bytes(ods_of([["a", "b", "t"], [1, 2, "yes"], [-1, 0, "no"]]))
    assert pla_trace.solve("data.ods").predict([1, 2]) == "yes"
    Path("class.ods").write_bytes(ods_of([["Student", "Name"], ["007", "Ada"]]))
    cli("assign", "homework", "--roster=class.ods", "-o", "hw")
    blank = Path("hw/students/007.xlsx").read_bytes()
    rows = [line.split(",") for line in Path("hw/students/007.csv").read_text().splitlines()]
    assert read_table(blank, "blank", 99).rows == rows


def test_the_workbook_that_is_written_keeps_what_is_typed_as_text(cli):
    cli("solve", "hardlim", "-o", "key.xlsx")
    assert pla_trace.grade("hardlim", "key.xlsx").score == 10
    cli("worksheet", "hardlim", "-o", "blank.xlsx")
    with zipfile.ZipFile("blank.xlsx") as archive:
        cells = archive.read("xl/worksheets/sheet1.xml").decode()
        assert 'numFmtId="49"' in archive.read("xl/styles.xml").decode().rpartition("<cellXfs")[2]
    assert cells.count("<c ") == cells.count('<c s="1"') > 100
    assert "NAME.xlsx" in cli("solve", "hardlim", "--format=xlsx", status=2).err


CELL = '<t:table-row t:number-rows-repeated="{}"><t:table-cell o:value="1" t:number-columns-repeated="{}"/></t:table-row>'  # noqa: E501


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (ods(CELL.format(10**9, 9000)), "20 MB"),
        (ods(CELL.format(1, 10**9)), "10,000 columns"),
        (ods(CELL.format(6000, 1)), "rows"),
        (ods(" " * 21_000_000), "20 MB"),
        (zipped({"content.xml": '<!DOCTYPE d [<!ENTITY a "b">]><d>&a;</d>'}), "damaged"),
        (zipped({"word/document.xml": "<d/>"}), "not a workbook"),
        (ods(""), "empty"),
    ],
    ids=lambda value: str(value)[:9],
)
def test_what_a_workbook_may_expand_to(data, message):
    with pytest.raises(InputError, match=message):
        pla_trace.grade("hardlim", data)


def test_a_mangled_workbook_gives_a_result_or_a_message():
    draw, read = random.Random(1), 0
    cells = '<row r="1"><c r="A1" t="s"><v>0</v></c><c s="1"><v>1.5</v></c></row>'
    for _ in range(400):
        parts = xlsx_parts(cells)
        name = draw.choice(list(parts))
        at = draw.randrange(len(parts[name]))
        scrap = draw.choice(["", "9", "-", "e999", '"', "<", "Z" * 9])
        parts[name] = parts[name][:at] + scrap + parts[name][at + draw.randint(0, 2) :]
        try:
            read += bool(read_table(zipped(parts), "book", 9).rows)
        except InputError as error:
            assert str(error).startswith("book: ")
    assert read > 20
