"""The engine as a JSON-RPC server."""
