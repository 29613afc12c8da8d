"""The socket, its connections, and the worker processes that answer queries."""
