"""`make fuzz`: seeded mutations of valid input, fed to each parser."""
