"""The pure core: a match's events in, its article out. No I/O but the bundled files."""
