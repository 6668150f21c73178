"""Characters have ids, orders are typed, and a roll keeps the plan that its outcome follows from."""

import sqlalchemy as sa
from alembic import op

from pbp_assistant.store.migrations.format_0002.journal import convert

revision, down_revision = "0002", "0001"

REWRITTEN = ("steps", "events", "rolls")


def upgrade() -> None:
    for table in REWRITTEN:
        for verb in ("update", "delete"):
            op.execute(f"DROP TRIGGER IF EXISTS {table}_no_{verb}")
    op.add_column("campaigns", sa.Column("state_step", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("steps", sa.Column("word", sa.String(), nullable=False, server_default=""))
    op.add_column("steps", sa.Column("from_gm_thread", sa.Boolean(), nullable=False, server_default="0"))
    op.add_column("rolls", sa.Column("character", sa.String()))
    op.create_table(
        "resolutions",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("campaign", sa.String(), nullable=False),
        sa.Column("thread", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("step", sa.Integer(), sa.ForeignKey("steps.id"), nullable=False),
        sa.Column("resolution", sa.JSON(), nullable=False),
    )
    op.create_index("resolutions_by_roll", "resolutions", ["campaign", "thread", "number", "id"])

    db = op.get_bind()
    for campaign, system in db.exec_driver_sql("SELECT id, system FROM campaigns").all():
        convert(db, campaign, system)
    op.drop_table("verdicts")
    for step, title in db.exec_driver_sql("SELECT id, title FROM steps WHERE kind = 'order' AND title != ''").all():
        db.exec_driver_sql("UPDATE steps SET word = ? WHERE id = ?", (title.split()[0].strip("[],:"), step))
    # Only the private thread's posts are played in another scene.
    op.execute(
        "UPDATE steps SET from_gm_thread = 1 WHERE id IN (SELECT s.id FROM steps s JOIN posts p "
        "ON (p.campaign, p.id, p.url) = (s.campaign, s.post, s.url) AND p.thread != s.thread)"
    )

    for table in (*REWRITTEN, "resolutions"):
        for verb in ("update", "delete"):
            op.execute(
                f"CREATE TRIGGER {table}_no_{verb} BEFORE {verb} ON {table} "
                "BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END"
            )
