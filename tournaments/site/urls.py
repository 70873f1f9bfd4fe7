from django.views.decorators.cache import never_cache
from django.views.defaults import page_not_found

from tournaments.urls import (
    accounts,
    arbiter,
    brackets,
    documents,
    entrants,
    files,
    hosting,
    public,
    standings,
)

urlpatterns = [
    route
    for part in (public, standings, arbiter, entrants, files, brackets, documents, accounts, hosting)
    for route in part.urlpatterns
]

# What is not there may be published a moment later.
handler404 = never_cache(page_not_found)
