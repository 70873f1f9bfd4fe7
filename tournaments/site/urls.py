from tournaments.urls import accounts, arbiter, brackets, documents, entrants, hosting, public, standings

urlpatterns = [
    *public.urlpatterns,
    *standings.urlpatterns,
    *arbiter.urlpatterns,
    *entrants.urlpatterns,
    *brackets.urlpatterns,
    *documents.urlpatterns,
    *accounts.urlpatterns,
    *hosting.urlpatterns,
]
