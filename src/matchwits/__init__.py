"""A lab for machines that play games."""
