"""Fixtures for the real Kafka and Redis."""
