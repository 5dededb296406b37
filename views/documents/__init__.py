"""One module for each kind of result, which it turns into a document."""
