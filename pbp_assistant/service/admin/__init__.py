"""What the GM's commands do and show."""
