"""Polling live matches, and sending what has changed."""
