"""Training the selector: a text CNN and a forest of LambdaMART trees, and choosing between them."""
