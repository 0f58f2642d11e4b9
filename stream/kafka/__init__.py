"""Producing, reading and topic administration, on kafka-python."""
