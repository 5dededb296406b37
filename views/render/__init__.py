"""Documents as HTML, Markdown and spreadsheets."""
