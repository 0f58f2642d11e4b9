class TrainingError(Exception):
    """Training or evaluation cannot go on; the message says what to mend."""
