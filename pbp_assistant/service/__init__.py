"""What the bot does, on a real forum or in a rehearsal.

Start at `service.py`, which runs a tick, and `decider.py`, which says what is due. A post goes in through `intake/`
and its answer goes out through `delivery/`. `mail/` writes to the GM, and `admin/` serves the GM's commands.
"""
