"""Commentary written by people."""
