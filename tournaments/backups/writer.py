import json
from datetime import date

from django.db import transaction

from tournaments.backups.tables import MARK, TABLES, TOURNAMENT, VERSION
from tournaments.models import Tournament


def dump(tournament: Tournament) -> str:
    """The whole tournament as JSON. Changes wait meanwhile, so that it shows one moment."""
    with transaction.atomic():
        document = {
            MARK: VERSION,
            "tournament": TOURNAMENT.rows(tournament).select_for_update().values(*TOURNAMENT.fields).get(),
            "tables": {
                table.name: {
                    "columns": list(table.fields),
                    "rows": list(table.rows(tournament).values_list(*table.fields)),
                }
                for table in TABLES
            },
        }
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"), default=_written) + "\n"


def _written(moment: date) -> str:
    return moment.isoformat()
