"""Delivering finished articles: to a folder, a webhook, WordPress and an Atom feed."""
