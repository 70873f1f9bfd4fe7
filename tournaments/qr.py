"""QR codes."""

from functools import lru_cache

import segno
from django.utils.safestring import SafeString


@lru_cache(maxsize=64)
def svg(text: str) -> SafeString:
    """An inline `<svg class="qr">`, black on white with its quiet zone. CSS gives it a size."""
    code = segno.make_qr(text, error="m")
    drawing = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return SafeString(drawing.replace("<svg", '<svg aria-hidden="true"', 1))
