"""Reading files and provider responses into events."""
