"""One module for each wire format. Each imports its SDK, so only `sdk_provider` loads them."""
