"""The classifier that reads commentary written by people: its examples, network, training and export."""
