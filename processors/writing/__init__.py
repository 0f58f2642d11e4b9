"""The ledger becomes a headline and sentences."""
