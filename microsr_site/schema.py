from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from microsr_site import storage
from rulesets.refusal import Refusal

_MIGRATION_LOCK = 0x6D6963726F


def migrate() -> None:
    """Brings the database up to date, after a backup if it already holds anything."""
    try:
        if connection.vendor != "postgresql":
            _migrate()
            return
        # Several servers may start together.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            try:
                _migrate()
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
    except DatabaseError as error:
        raise Refusal(f"The database cannot be opened: {error}") from error


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    applied, graph = executor.loader.applied_migrations, executor.loader.graph
    if any(migration not in graph.nodes for migration in applied):
        raise Refusal("This database was saved by a newer MicroSR Table. Upgrade to open it.")
    if executor.migration_plan(graph.leaf_nodes()):
        if applied:
            print(f"Upgrading the database. Its backup is {storage.back_up_before('upgrade')}")
        call_command("migrate", verbosity=0)
