"""The smallest spreadsheet files that hold some rows."""

import io
import zipfile
from xml.sax.saxutils import escape

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def xlsx_cell(value, place=""):
    place = place and f' r="{place}"'
    if isinstance(value, str):
        return f'<c{place} t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return f"<c{place}><v>{value}</v></c>"


def xlsx_members(**sheets):
    """Each sheet is a list of rows, or the XML of its rows."""

    def relations(*targets):
        each = (
            f'<Relationship Id="r{n}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
            for n, (kind, target) in enumerate(targets)
        )
        return f"<Relationships>{''.join(each)}</Relationships>"

    listed = "".join(f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(sheets))
    members = {
        "_rels/.rels": relations(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relations(
            *(("worksheet", f"worksheets/{name}.xml") for name in sheets)
        ),
    }
    for name, rows in sheets.items():
        if not isinstance(rows, str):
            rows = "".join(f"<row>{''.join(map(xlsx_cell, row))}</row>" for row in rows)
        members[f"xl/worksheets/{name}.xml"] = f"<worksheet {MAIN}><sheetData>{rows}</sheetData></worksheet>"
    return members


def xlsx(**sheets):
    return zipped(xlsx_members(**sheets))


def ods(rows, repeated=1):
    def cell(value):
        if isinstance(value, str):
            kind = 'office:value-type="string"'
        elif isinstance(value, int):
            kind = f'office:value-type="float" office:value="{value}"'
        else:
            kind = f'office:value-type="date" office:date-value="{value}"'
        return f"<table:table-cell {kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    start = f'<table:table-row table:number-rows-repeated="{repeated}">'
    table = "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    table = f'<table:table table:name="A">{table}</table:table>'
    content = f"<office:document-content>{table}</office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})
