"""The tags of Seapunk Unleashed."""
