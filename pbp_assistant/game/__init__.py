"""What every game system shares: state, orders, turns, deadlines."""
