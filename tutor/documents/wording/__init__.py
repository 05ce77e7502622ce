"""Running the `.jinja` files that word the pages."""
