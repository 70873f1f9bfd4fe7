from django.urls import path

from tournaments.views.hosting import health

urlpatterns = [
    path("healthz", health.healthz),
]
