"""The practice site, and the lecturer's editor."""
