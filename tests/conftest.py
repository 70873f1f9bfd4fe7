import pytest
from hypothesis import settings

from tests import build

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def arbiter(db):
    """An ordinary account. It owns whatever `build.tournament(owner=arbiter)` makes."""
    return build.user("arbiter")


@pytest.fixture
def arbiter_client(client, arbiter):
    client.force_login(arbiter)
    return client
