from django.urls import path

from tournaments.views.standings import card, data, picker, staff, tables, why

urlpatterns = [
    path("t/<slug:slug>/standings/", tables.standings),
    path("t/<slug:slug>/standings.json", data.standings),
    path("t/<slug:slug>/standings.pdf", tables.standings_pdf),
    path("t/<slug:slug>/crosstable/", tables.crosstable),
    path("t/<slug:slug>/crosstable.json", data.crosstable),
    path("t/<slug:slug>/crosstable.pdf", tables.crosstable_pdf),
    path("t/<slug:slug>/players/<int:id>/", card.page),
    path("t/<slug:slug>/players/<int:id>.json", data.card),
    path("t/<slug:slug>/players/<int:id>.pdf", card.pdf),
    path("t/<slug:slug>/rounds/<int:number>/boards/<int:board>/", why.page),
    path("t/<slug:slug>/rounds/<int:number>/boards/<int:board>.json", data.board),
    path("t/<slug:slug>/manage/standings/", staff.standings),
    path("t/<slug:slug>/manage/standings/ties/<int:first>/", staff.tie),
    path("t/<slug:slug>/manage/tiebreaks/", picker.picker),
    path("t/<slug:slug>/manage/rounds/<int:number>/checklist/", why.checklist),
    path("t/<slug:slug>/manage/print/standings.pdf", tables.staff_standings_pdf),
    path("t/<slug:slug>/manage/print/crosstable.pdf", tables.staff_crosstable_pdf),
]
