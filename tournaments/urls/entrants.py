from django.urls import path

from tournaments.views.entrants import bars, copying, entrant, importing, roster

_LIST = "t/<slug:slug>/manage/entrants/"
_ONE = _LIST + "<int:entrant_id>/"

urlpatterns = [
    path(_LIST, roster.entrants),
    path(_LIST + "attendance/", roster.attendance),
    path(_LIST + "import/", importing.import_list),
    path(_LIST + "bars/", bars.bars),
    path(_LIST + "bars/<int:group>/lift/", bars.lift),
    path(_ONE, entrant.entrant),
    path(_ONE + "check-in/", roster.check_in),
    path(_ONE + "bye/", entrant.bye),
    path(_ONE + "withdraw/", entrant.withdraw),
    path(_ONE + "return/", entrant.reinstate),
    path(_ONE + "points/", entrant.points),
    path(_ONE + "remove/", entrant.remove),
    path("t/<slug:slug>/manage/copy/", copying.copy),
]
