"""Training the sentence rewriter, and the neural systems that it is compared with."""
