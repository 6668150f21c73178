"""Dice, fights and reminders for role-playing games played by forum post. No Python name here is public."""
