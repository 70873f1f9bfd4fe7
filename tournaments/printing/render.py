"""WeasyPrint, confined to the site's static files. Importing this needs Pango; only the worker does."""

import mimetypes
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from weasyprint import HTML
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

BASE = "https://roundwise.invalid/"
_STATIC = f"{BASE}static/"
_FONTS = FontConfiguration()


class StaticFiles(URLFetcher):  # type: ignore[misc]
    """Answers /static/… from one folder, and refuses every other address."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder.resolve()

    def fetch(self, url: str, headers: Mapping[str, str] | None = None) -> Any:
        if url.startswith(_STATIC):
            path = (self.folder / unquote(url.removeprefix(_STATIC).partition("?")[0])).resolve()
            if path.is_relative_to(self.folder) and path.is_file():
                kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
                return URLFetcherResponse(url, path.read_bytes(), {"Content-Type": kind})
        raise ValueError(f"{url} is not one of the site's static files")


def pdf(html: str, static: Path) -> bytes:
    document = HTML(string=html, base_url=BASE, url_fetcher=StaticFiles(static))
    return bytes(document.write_pdf(font_config=_FONTS))
