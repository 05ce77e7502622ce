"""The page on which a lecturer writes a problem. `tutor desk` and `tutor serve` both show it."""
