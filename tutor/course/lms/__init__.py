"""Question banks for Moodle and Canvas, and Moodle's responses read back for marking."""
