"""One job for each queue."""
