"""Reading a ticker: short live lines, where one incident is often told over several."""
