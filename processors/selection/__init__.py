"""Which lines earn a place in the article."""
