"""Commentary lines become typed incidents."""
