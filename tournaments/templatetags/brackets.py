"""The bracket, for templates that have only a tournament."""

from django import template

from tournaments import snapshot
from tournaments.brackets import markup
from tournaments.brackets.scene import scene_of
from tournaments.models import Tournament

register = template.Library()


@register.simple_tag
def public_tree(tournament: Tournament) -> str:
    scene = scene_of(snapshot.load(tournament))
    return markup.tree(scene) if scene else ""
