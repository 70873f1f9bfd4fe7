from django.urls import URLPattern, path

from tournaments.models import Role
from tournaments.views.documents import event, rounds, summary
from tournaments.views.documents.pdf import public_pdf, staff_pdf

# Each has a twin for staff, with drafts and full names.
_PUBLIC = (
    ("rounds/<int:number>.pdf", "print/round.html", rounds.by_board),
    ("rounds/<int:number>/names.pdf", "print/round.html", rounds.by_name),
    ("rounds/<int:number>/slips.pdf", "print/round.html", rounds.slips),
    ("rounds/<int:number>/pack.pdf", "print/round.html", rounds.pack),
    ("players.pdf", "print/entrants.html", event.entrants),
    ("poster.pdf", "print/poster.html", event.poster),
)
_STAFF = "t/<slug:slug>/manage/print/"

urlpatterns: list[URLPattern] = [
    *(path(f"t/<slug:slug>/{route}", public_pdf(template)(build)) for route, template, build in _PUBLIC),
    *(path(f"{_STAFF}{route}", staff_pdf(template)(build)) for route, template, build in _PUBLIC),
    path(f"{_STAFF}check-in.pdf", staff_pdf("print/entrants.html")(event.check_in)),
    path(f"{_STAFF}settings.pdf", staff_pdf("print/summary.html", least=Role.ARBITER)(summary.summary)),
    path(
        f"{_STAFF}certificates.pdf",
        staff_pdf("print/certificates.html", options=("top",), least=Role.ARBITER)(event.certificates),
    ),
]
