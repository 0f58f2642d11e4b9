"""The desk: the viewer, its API and who may use them."""
