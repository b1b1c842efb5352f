"""A neural model adapted to a user's labels, with its encoder frozen."""
