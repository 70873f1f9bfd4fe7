from django.urls import path

from tournaments.views.brackets import desk, field, playoff, public, setup

_DESK = "t/<slug:slug>/manage/bracket/"

urlpatterns = [
    path("t/<slug:slug>/bracket/", public.page),
    path("t/<slug:slug>/bracket.json", public.data),
    path("t/<slug:slug>/bracket.pdf", public.pdf),
    path("t/<slug:slug>/stages/", playoff.stages),
    path("t/<slug:slug>/manage/print/bracket.pdf", public.staff_sheets),
    path("t/<slug:slug>/manage/playoff/", playoff.playoff),
    path(_DESK, desk.desk),
    path(f"{_DESK}seeding/", setup.seeding),
    path(f"{_DESK}options/", setup.options),
    path(f"{_DESK}unstart/", setup.unstart),
    path(f"{_DESK}drawing/", desk.drawing),
    path(f"{_DESK}call/", desk.call_next),
    path(f"{_DESK}matches/<str:key>/", desk.match),
    path(f"{_DESK}matches/<str:key>/call/", desk.call),
    path(f"{_DESK}entrants/", field.entrants),
    path(f"{_DESK}entrants/admit/", field.admit),
    path(f"{_DESK}entrants/replace/", field.replace),
    path(f"{_DESK}entrants/<int:id>/withdraw/", field.leave),
    path(f"{_DESK}entrants/<int:id>/disqualify/", field.leave, {"disqualified": True}),
    path(f"{_DESK}entrants/<int:id>/return/", field.reinstate),
]
