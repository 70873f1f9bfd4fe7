"""Tournament report files: reads TRF16, TRF(x), TRF(bx) and TRF26, and writes TRF26."""

from pairing.trf.reader import read
from pairing.trf.records import MAX_SIZE
from pairing.trf.report import BadReport, Details, Report, TooLarge
from pairing.trf.writer import write

__all__ = ["MAX_SIZE", "BadReport", "Details", "Report", "TooLarge", "read", "write"]
