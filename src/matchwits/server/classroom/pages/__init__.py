"""Each folder is one page: its Python, templates, styles and script."""
