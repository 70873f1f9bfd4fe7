import django.core.validators
import django.db.models.deletion
import django.db.models.manager
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.models.invitation


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "rating",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(9999)],
                        verbose_name="rating",
                    ),
                ),
                (
                    "title",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("GM", "GM"),
                            ("IM", "IM"),
                            ("WGM", "WGM"),
                            ("FM", "FM"),
                            ("WIM", "WIM"),
                            ("CM", "CM"),
                            ("WFM", "WFM"),
                            ("WCM", "WCM"),
                        ],
                        max_length=3,
                        verbose_name="title",
                    ),
                ),
                ("federation", models.CharField(blank=True, max_length=3, verbose_name="federation")),
                ("fide_id", models.CharField(blank=True, max_length=11, verbose_name="FIDE ID")),
                ("club", models.CharField(blank=True, max_length=100, verbose_name="club")),
                (
                    "sex",
                    models.CharField(
                        blank=True, choices=[("w", "Female"), ("m", "Male")], max_length=1, verbose_name="sex"
                    ),
                ),
                ("birth", models.CharField(blank=True, max_length=10, verbose_name="birth date")),
                ("contact", models.CharField(blank=True, max_length=200, verbose_name="contact")),
                ("number", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("present", models.BooleanField(default=False, verbose_name="checked in")),
                ("withdrawn_from", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "fixed_table",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="fixed table",
                    ),
                ),
                ("playoff", models.JSONField(blank=True, null=True)),
                ("virtual_points", models.JSONField(blank=True, default=list)),
                ("adjustments", models.JSONField(blank=True, default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("published_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True)),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("round_robin", "Round robin"),
                            ("single", "Single elimination"),
                            ("double", "Double elimination"),
                        ],
                        default="swiss",
                        max_length=12,
                        verbose_name="format",
                    ),
                ),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("private", "Private: staff only"),
                            ("unlisted", "Unlisted: anyone with the link"),
                            ("listed", "Listed: shown on the front page"),
                        ],
                        default="private",
                        max_length=8,
                        verbose_name="who can see it",
                    ),
                ),
                ("finished", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "swiss_rounds",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="rounds",
                    ),
                ),
                (
                    "preset",
                    models.CharField(
                        choices=[
                            ("dutch", "FIDE Dutch rules (2026)"),
                            ("club", "Club rules (not for rated events)"),
                        ],
                        default="dutch",
                        max_length=5,
                        verbose_name="pairing rules",
                    ),
                ),
                (
                    "initial_colour",
                    models.CharField(
                        choices=[("w", "White"), ("b", "Black")],
                        default="w",
                        max_length=1,
                        verbose_name="top seed's colour in round 1",
                    ),
                ),
                (
                    "acceleration",
                    models.CharField(
                        choices=[
                            ("none", "None"),
                            ("baku", "Baku"),
                            ("simple1", "Simple, for one round"),
                            ("simple2", "Simple, for two rounds"),
                            ("imported", "As in the imported file"),
                        ],
                        default="none",
                        max_length=8,
                        verbose_name="acceleration",
                    ),
                ),
                (
                    "cycles",
                    models.PositiveSmallIntegerField(default=1, verbose_name="games against each opponent"),
                ),
                (
                    "numbering",
                    models.CharField(
                        choices=[("lot", "By lot"), ("rating", "By rating")],
                        default="lot",
                        max_length=6,
                        verbose_name="pairing numbers",
                    ),
                ),
                ("points", models.JSONField(blank=True, default=dict)),
                ("tiebreaks", models.JSONField(blank=True, default=list)),
                ("tiebreak_edition", models.CharField(default="2026-03-01", max_length=10)),
                (
                    "only_present",
                    models.BooleanField(default=False, verbose_name="pair only those who have checked in"),
                ),
                ("bar_clubs", models.BooleanField(default=False, verbose_name="club-mates never meet")),
                ("city", models.CharField(blank=True, max_length=80, verbose_name="city")),
                ("federation", models.CharField(blank=True, max_length=3, verbose_name="federation")),
                ("start_date", models.DateField(blank=True, null=True, verbose_name="first day")),
                ("end_date", models.DateField(blank=True, null=True, verbose_name="last day")),
                ("schedule", models.JSONField(blank=True, default=list)),
                ("chief_arbiter", models.CharField(blank=True, max_length=120, verbose_name="chief arbiter")),
                (
                    "deputy_arbiters",
                    models.TextField(blank=True, max_length=1000, verbose_name="deputy arbiters"),
                ),
                ("time_control", models.CharField(blank=True, max_length=120, verbose_name="time control")),
                ("time_zone", models.CharField(default="UTC", max_length=64, verbose_name="time zone")),
                (
                    "paper",
                    models.CharField(
                        choices=[("a4", "A4"), ("letter", "Letter")],
                        default="a4",
                        max_length=6,
                        verbose_name="paper",
                    ),
                ),
                (
                    "short_names",
                    models.BooleanField(default=False, verbose_name="shorten children's names in public"),
                ),
            ],
            managers=[
                ("with_deleted", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Bar",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("group", models.PositiveIntegerField()),
                ("first_round", models.PositiveSmallIntegerField(default=1)),
                ("last_round", models.PositiveSmallIntegerField(default=99)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bars",
                        to="tournaments.entrant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("adjourned", models.BooleanField(default=False)),
                ("by_hand", models.BooleanField(default=False)),
                ("changed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="tournaments.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "colour",
                    models.CharField(blank=True, choices=[("w", "WHITE"), ("b", "BLACK")], max_length=1),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("1", "WIN"),
                            ("=", "DRAW"),
                            ("0", "LOSS"),
                            ("W", "UNRATED_WIN"),
                            ("D", "UNRATED_DRAW"),
                            ("L", "UNRATED_LOSS"),
                            ("+", "FORFEIT_WIN"),
                            ("-", "FORFEIT_LOSS"),
                            ("U", "PAIRING_BYE"),
                            ("F", "FULL_BYE"),
                            ("H", "HALF_BYE"),
                            ("Z", "ZERO_BYE"),
                            ("?", "PENDING"),
                        ],
                        default="?",
                        max_length=1,
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="seats",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tournaments.match",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tournaments.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("position", models.PositiveSmallIntegerField()),
                ("late", models.BooleanField(default=False)),
                ("left_at_revision", models.PositiveIntegerField(blank=True, null=True)),
                ("disqualified", models.BooleanField(default=False)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="seeds",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seeds",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StageLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("other_slug", models.SlugField()),
                ("other_is_later", models.BooleanField()),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stage_links",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Staff",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(choices=[(1, "Helper"), (2, "Arbiter"), (3, "Owner")]),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="staff",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="round",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Plan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "variant",
                    models.CharField(
                        choices=[("base", "base"), ("a", "a"), ("b", "b"), ("c", "c")],
                        default="base",
                        max_length=4,
                    ),
                ),
                (
                    "seating",
                    models.CharField(
                        choices=[("seed", "seed"), ("order", "order")], default="seed", max_length=5
                    ),
                ),
                ("reset", models.BooleanField(default=True)),
                ("third_place", models.BooleanField(default=False)),
                ("best_of", models.JSONField(blank=True, default=dict)),
                (
                    "tables",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(512)],
                        verbose_name="tables",
                    ),
                ),
                ("closed_tables", models.JSONField(blank=True, default=list)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="plans",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("who", models.CharField(blank=True, max_length=150)),
                ("kind", models.CharField(max_length=20)),
                ("template", models.TextField()),
                ("values", models.JSONField(blank=True, default=dict)),
                ("edits", models.JSONField(blank=True, default=list)),
                ("relies_on", models.JSONField(blank=True, default=list)),
                ("undoable", models.BooleanField(default=False)),
                ("undone", models.BooleanField(default=False)),
                ("request_key", models.CharField(blank=True, db_index=True, max_length=64)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(choices=[(1, "Helper"), (2, "Arbiter"), (3, "Owner")]),
                ),
                (
                    "token",
                    models.CharField(
                        default=tournaments.models.invitation.new_token, max_length=24, unique=True
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "tournament",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="entrant",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entrants",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Bout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=8)),
                (
                    "winner",
                    models.CharField(
                        blank=True,
                        choices=[("upper", "Upper"), ("lower", "Lower"), ("neither", "Neither")],
                        max_length=7,
                    ),
                ),
                ("upper_score", models.PositiveIntegerField(blank=True, null=True)),
                ("lower_score", models.PositiveIntegerField(blank=True, null=True)),
                ("walkover", models.BooleanField(default=False)),
                ("table", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("called_at", models.DateTimeField(blank=True, null=True)),
                (
                    "lower",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lower_bouts",
                        to="tournaments.seed",
                    ),
                ),
                (
                    "upper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="upper_bouts",
                        to="tournaments.seed",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bouts",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Absence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField()),
                (
                    "outcome",
                    models.CharField(
                        choices=[("H", "Half-point bye"), ("Z", "Zero-point bye"), ("F", "Full-point bye")],
                        max_length=1,
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="absences",
                        to="tournaments.entrant",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("entrant", "round_number"), name="one_absence_a_round")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(fields=("round", "board"), name="one_match_a_board"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("round", "entrant"), name="one_seat_a_round"),
        ),
        migrations.AddConstraint(
            model_name="staff",
            constraint=models.UniqueConstraint(fields=("tournament", "user"), name="one_role_a_user"),
        ),
        migrations.AddConstraint(
            model_name="seed",
            constraint=models.UniqueConstraint(fields=("entrant",), name="one_seed_an_entrant"),
        ),
        migrations.AddConstraint(
            model_name="seed",
            constraint=models.UniqueConstraint(fields=("tournament", "number"), name="one_seed_a_number"),
        ),
        migrations.AddConstraint(
            model_name="seed",
            constraint=models.UniqueConstraint(fields=("tournament", "position"), name="one_seed_a_position"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("tournament", "number"), name="one_round_a_number"),
        ),
        migrations.AddConstraint(
            model_name="plan",
            constraint=models.UniqueConstraint(fields=("tournament",), name="one_plan_a_tournament"),
        ),
        migrations.AddConstraint(
            model_name="logentry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "revision"), name="one_entry_a_revision"
            ),
        ),
        migrations.AddConstraint(
            model_name="bout",
            constraint=models.UniqueConstraint(fields=("tournament", "key"), name="one_bout_a_key"),
        ),
    ]
