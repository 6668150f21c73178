"""What the daemon costs in requests, processor time and memory. docs/figures.md has the method and the results."""
