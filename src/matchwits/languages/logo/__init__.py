"""The LOGO of 1970."""
