"""Writes the least that makes a spreadsheet file."""

import zipfile
from datetime import date

_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def workbook(path, **sheets):
    """An .xlsx or .ods file, with a list of rows for each sheet."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in (_excel if path.suffix == ".xlsx" else _open_document)(sheets):
            file.writestr(name, text)
    return path


def _excel(sheets):
    def cell(place, value):
        if isinstance(value, int):
            return f'<c r="{place}"><v>{value}</v></c>'
        if isinstance(value, date):
            return f'<c r="{place}" t="d"><v>{value}</v></c>'
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>' if value else ""

    def links(kind, targets):
        each = (
            f'<Relationship Id="{n}" Type="{_RELATION}/{kind}" Target="{n}.xml"/>' for n in targets
        )
        return f"<Relationships>{''.join(each)}</Relationships>"

    listed = "".join(f'<sheet name="{name}" r:id="worksheets/{name}"/>' for name in sheets)
    yield "_rels/.rels", links("officeDocument", ["xl/workbook"])
    yield "xl/workbook.xml", f'<workbook xmlns:r="{_RELATION}"><sheets>{listed}</sheets></workbook>'
    yield "xl/_rels/workbook.xml.rels", links("worksheet", [f"worksheets/{n}" for n in sheets])
    for name, rows in sheets.items():
        data = "".join(
            f"<row>{''.join(cell(f'{chr(65 + at)}{number}', v) for at, v in enumerate(row))}</row>"
            for number, row in enumerate(rows, 1)
        )
        yield f"xl/worksheets/{name}.xml", f"<worksheet><sheetData>{data}</sheetData></worksheet>"


def _open_document(sheets):
    def cell(value):
        kind, key = {int: ("float", "value"), date: ("date", "date-value")}.get(
            type(value), ("string", "string-value")
        )
        holds = f'office:value-type="{kind}" office:{key}="{value}"' if value else ""
        return f"<table:table-cell {holds}/>"

    def table(name, rows):
        data = (f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{"".join(data)}</table:table>'

    yield "mimetype", "application/vnd.oasis.opendocument.spreadsheet"
    yield "META-INF/manifest.xml", "<manifest:manifest/>"
    yield "content.xml", "".join(table(*each) for each in sheets.items())
