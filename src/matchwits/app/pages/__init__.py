"""One folder for each page. Each has a `page`; see docs/architecture.md."""
