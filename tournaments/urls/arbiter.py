from django.urls import path

from tournaments.views.arbiter import hand, home, log, results, rounds, settings, staff

MANAGE = "t/<slug:slug>/manage/"
ROUND = MANAGE + "rounds/<int:number>/"

urlpatterns = [
    path("manage/", home.my_tournaments),
    path("manage/new/", home.new_tournament),
    path(MANAGE, home.front_door),
    path(MANAGE + "settings/", settings.settings),
    path(MANAGE + "share/", settings.share),
    path(MANAGE + "staff/", staff.staff),
    path(MANAGE + "log/", log.log),
    path(MANAGE + "log/<int:revision>/undo/", log.undo),
    path(MANAGE + "finish/", rounds.finish),
    path(MANAGE + "reopen/", rounds.reopen),
    path(MANAGE + "rounds/", rounds.current),
    path(ROUND, rounds.round_page),
    path(ROUND + "pair/", rounds.pair),
    path(ROUND + "publish/", rounds.publish),
    path(ROUND + "unpair/", rounds.unpair),
    path(ROUND + "hand/", hand.by_hand),
    path(ROUND + "results/", results.round_results),
    path(ROUND + "no-shows/", results.no_shows),
    path(ROUND + "boards/<int:board>/", results.board_page),
]
