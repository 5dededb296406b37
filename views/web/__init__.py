"""The consultation in a browser. Answers stay in the server's memory, and each browser sees only its own."""
