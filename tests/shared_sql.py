"""One compilation of each SQL statement for all the tests.

The bot makes one engine, and the tests thousands, each of which would compile every statement again.
"""

import sqlite3

from sqlalchemy import Engine, create_engine
from sqlalchemy.util import LRUCache

_SHARING = {"compiled_cache": LRUCache(2000)}
_dialects = []


def create_sharing_engine(url, **options):
    """As `create_engine`, with a pool of its own. A compiled statement serves only the dialect that it was made for."""
    if not _dialects:
        # A dialect is complete once it has met a database.
        with create_engine(url, **options | {"creator": lambda: sqlite3.connect(":memory:")}).connect() as first:
            _dialects.append(first.dialect)
    own = create_engine(url, **options)
    return Engine(own.pool, _dialects[0], own.url, hide_parameters=own.hide_parameters, execution_options=_SHARING)
