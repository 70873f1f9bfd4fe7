from django.urls import path

from tournaments.views import files

urlpatterns = [
    path("manage/import/", files.import_tournament),
    path("t/<slug:slug>/manage/files/", files.files),
    path("t/<slug:slug>/manage/files/report.trf", files.download, {"kind": "trf"}),
    path("t/<slug:slug>/manage/files/backup.json", files.download, {"kind": "json"}),
    path("t/<slug:slug>/manage/files/standings.csv", files.download, {"kind": "csv"}),
    path("t/<slug:slug>/manage/files/pairings.csv", files.download, {"kind": "pairings"}),
]
