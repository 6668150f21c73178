"""The parts that game systems are made of, written once."""
