"""Parts that several pages and the classroom show."""
