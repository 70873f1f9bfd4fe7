"""The `roundwise` command: Django's, with a data folder and a database that is always up to date."""

import argparse
import os
import secrets
import sys
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.db import DatabaseError

from tournaments.disk import is_full

USAGE = """\
Run Swiss, round-robin and elimination tournaments in a browser.

  roundwise serve [--port N] [--lan] [--demo]     start the site
  roundwise import FILE                           load a report file (TRF) or a JSON backup
  roundwise export SLUG --format trf|json|csv     write a tournament to standard output
  roundwise entrants FILE                         show an entrant list as it would be imported
  roundwise changepassword NAME                   set a forgotten password

Data lives in --data DIR, else in ROUNDWISE_DATA, else in your own data folder.
`roundwise COMMAND --help` says more, and `roundwise help` lists Django's commands too."""

WITHOUT_DATABASE = {
    "entrants",
    "check",
    "makemigrations",
    "makemessages",
    "compilemessages",
    "showmigrations",
}


def main() -> None:
    parser = argparse.ArgumentParser("roundwise", add_help=False, allow_abbrev=False)
    parser.add_argument("--data", metavar="DIR")
    options, arguments = parser.parse_known_args()
    if arguments in ([], ["-h"], ["--help"]):
        print(USAGE)
    elif arguments == ["--version"]:
        print("Roundwise", version("roundwise"))
    else:
        if options.data:
            os.environ["ROUNDWISE_DATA"] = options.data
        try:
            _run(arguments)
        except ImproperlyConfigured as error:
            sys.exit(f"roundwise: {error}")
        except (DatabaseError, OSError) as error:
            if is_full(error):
                sys.exit("roundwise: The disk is full or failing. Free some space and try again.")
            if isinstance(error, DatabaseError):
                sys.exit(f"roundwise: The database cannot be used: {error}")
            raise


def _run(arguments: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournaments.site.settings"
    os.umask(0o077)  # the database and the backups hold birth dates and password hashes
    if arguments[0] == "entrants":  # it only reads a file, so it must not leave a data folder behind
        os.environ["ROUNDWISE_SECRET_KEY"] = secrets.token_hex()
    django.setup()
    if arguments[0] in get_commands().keys() - WITHOUT_DATABASE and not {"-h", "--help"} & set(arguments):
        from tournaments.site import database  # it needs the models

        database.migrate()
    execute_from_command_line(["roundwise", *arguments])
