"""Who owns the site, and who may make tournaments on it.

The site's owner is Django's superuser, and an organiser is a user with `is_staff`.
"""

from unicodedata import normalize

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser, User
from django.utils.crypto import salted_hmac


def first_owner_path() -> str | None:
    """The link that creates the owner's account. It stops working once there is one."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    return f"/welcome/{salted_hmac('first owner', '', algorithm='sha256').hexdigest()[:32]}/"


def may_create(user: AbstractBaseUser | AnonymousUser) -> bool:
    return isinstance(user, User) and (user.is_staff or user.is_superuser)


def throttled_as(name: str) -> str:
    """The name that failed log-ins count against. Another spelling earns no more tries."""
    return normalize("NFKC", name).strip().casefold()[:255]
