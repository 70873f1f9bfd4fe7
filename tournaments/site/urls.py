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
