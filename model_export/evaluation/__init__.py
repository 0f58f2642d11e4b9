"""`pressbox evaluate`: running systems on matches, and reporting their scores."""
