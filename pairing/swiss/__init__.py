"""Swiss pairing by the FIDE Dutch rules (2026), and the club preset of them."""

from pairing.swiss.dead_end import NoLegalPairing
from pairing.swiss.dutch import pair_round

__all__ = ["NoLegalPairing", "pair_round"]
