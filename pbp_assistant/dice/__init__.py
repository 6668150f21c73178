"""Dice notation, proofs and receipts."""
