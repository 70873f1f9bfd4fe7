"""Random positions on which engines have disagreed. Each file ends with the round as Gacrux pairs it."""

from pathlib import Path

import pytest

from pairing import trf
from pairing.swiss import pair_round

FILES = sorted(Path(__file__).with_name("differences").glob("*.trf"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_last_round_is_paired_as_recorded(file):
    event = trf.read(file.read_text()).event
    recorded = {(p.number, p.games[-1].opponent) for p in event.players if p.games[-1].colour == "w"}
    assert set(pair_round(event.before(event.paired)).pairs) == recorded
