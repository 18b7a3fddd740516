"""Alembic runs this with the connection that `open_store` gives it."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()
