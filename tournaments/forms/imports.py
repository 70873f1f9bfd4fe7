from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.common import DeviceZoneField

ENCODINGS = [
    ("", _("Work it out from the file")),
    ("utf-8", _("Unicode (UTF-8)")),
    ("cp1252", _("Western European (Windows-1252, Latin-1)")),
    ("cp1250", _("Central European (Windows-1250)")),
    ("iso8859-2", _("Central European (ISO 8859-2)")),
    ("cp1251", _("Cyrillic (Windows-1251)")),
    ("cp1253", _("Greek (Windows-1253)")),
    ("cp1254", _("Turkish (Windows-1254)")),
    ("cp1255", _("Hebrew (Windows-1255)")),
    ("cp1256", _("Arabic (Windows-1256)")),
    ("cp1257", _("Baltic (Windows-1257)")),
    ("cp850", _("DOS (850)")),
    ("mac-roman", _("Old Macintosh")),
    ("utf-16", _("Unicode (UTF-16)")),
]


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_("A report file (TRF) from any pairing program, or a Roundwise backup (JSON)."),
    )
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        choices=ENCODINGS,
        required=False,
        help_text=_("Change it only if the accents in the names look wrong."),
    )
    time_zone = DeviceZoneField()
