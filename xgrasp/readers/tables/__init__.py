"""Delimited files, workbooks and JSON records as rows of cells."""
