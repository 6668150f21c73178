"""Small things to remember across restarts, by key, such as when the last digest went."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from pbp_assistant.store.tables import FactRow


def recall(session: Session, key: str) -> str | None:
    # A session forgets a row that nothing refers to, and would read it again at every use.
    row = session.info["fact", key] = session.get(FactRow, key)
    return row.value if row else None


def remember(session: Session, key: str, value: str) -> None:
    session.merge(FactRow(key=key, value=value))


def forget(session: Session, key: str) -> None:
    session.execute(delete(FactRow).filter_by(key=key))
