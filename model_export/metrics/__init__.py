"""How an article is scored against its report and the facts."""
