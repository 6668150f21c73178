"""Reading an order as people word it, into the manual's spelling. docs/design.md describes the method."""
