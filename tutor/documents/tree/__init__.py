"""A page as a small tree of paragraphs, mathematics, tables and figures, in no format."""
