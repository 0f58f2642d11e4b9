"""Match state in Redis."""
