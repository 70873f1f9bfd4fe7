from django.urls import path

from tournaments.views.public import front, now, pairings, players, screen

urlpatterns = [
    path("t/<slug:slug>/", now.page),
    path("t/<slug:slug>/rounds/", pairings.page),
    path("t/<slug:slug>/rounds/<int:number>/", pairings.page),
    path("t/<slug:slug>/players/", players.page),
    path("t/<slug:slug>/screen/", screen.page),
    path("t/<slug:slug>.json", now.data),
    path("t/<slug:slug>/rounds.json", pairings.data),
    path("t/<slug:slug>/rounds/<int:number>.json", pairings.data),
    path("t/<slug:slug>/players.json", players.data),
    path("t/<slug:slug>/screen.json", screen.data),
    path("", front.page),
    path("tournaments.json", front.data),
]
