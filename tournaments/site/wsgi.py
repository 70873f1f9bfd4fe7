"""The site as a WSGI application."""

import os

import django
from django.core.wsgi import get_wsgi_application

from tournaments.site import static

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournaments.site.settings")
django.setup()
static.collect()
application = get_wsgi_application()
