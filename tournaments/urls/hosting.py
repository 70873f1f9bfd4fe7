from django.urls import path

from tournaments.views.hosting import backups, deletion, health

urlpatterns = [
    path("healthz", health.healthz),
    path("t/<slug:slug>/manage/backups/", backups.listing),
    path("t/<slug:slug>/manage/backups/<slug:name>.json", backups.download),
    path("t/<slug:slug>/manage/backups/<slug:name>/", backups.restore),
    path("t/<slug:slug>/manage/delete/", deletion.delete),
    path("manage/deleted/", deletion.deleted),
    path("manage/deleted/<slug:slug>/restore/", deletion.undelete),
    path("manage/deleted/<slug:slug>/erase/", deletion.erase),
]
