"""The rows of text files and of workbooks."""
