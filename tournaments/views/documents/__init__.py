"""PDFs and downloads."""
