"""An editor's changes to facts and text."""
