"""From submissions and overrides to gradebooks, feedback and the class report."""
