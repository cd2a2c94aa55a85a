"""What every request passes through: routing, identity, limits, problems and metrics."""
